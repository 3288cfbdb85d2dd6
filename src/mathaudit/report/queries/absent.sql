-- An audit has only the data of its own parts. The rest stands empty, with the columns that the page reads.
CREATE TABLE IF NOT EXISTS items (split TEXT, item BIGINT, question TEXT, solution TEXT);
CREATE TABLE IF NOT EXISTS problems (split TEXT, item BIGINT, question TEXT, solution TEXT);
CREATE TABLE IF NOT EXISTS standings (split TEXT, item BIGINT, faulty BOOL);
CREATE TABLE IF NOT EXISTS full_classes (split TEXT, item BIGINT, class TEXT, answer TEXT);
CREATE TABLE IF NOT EXISTS labels (split TEXT, item BIGINT, label TEXT, label_answer TEXT);
CREATE TABLE IF NOT EXISTS item_remarks (split TEXT, item BIGINT, kind TEXT, is_fault BOOL, reason TEXT);
CREATE TABLE IF NOT EXISTS full_steps (
    split TEXT, item BIGINT, step INT, start_offset INT, end_offset INT, verdict TEXT, shown TEXT, fault TEXT
);
CREATE TABLE IF NOT EXISTS corrections (
    split TEXT, item BIGINT, step INT, kind TEXT, printed TEXT, suggested TEXT, reason TEXT,
    start_offset INT, end_offset INT
);
CREATE TABLE IF NOT EXISTS suspects (
    benchmark TEXT, rank INT, item BIGINT, split TEXT, key_item BIGINT, kind TEXT, gold TEXT, rival TEXT,
    reason TEXT, question TEXT, reply_model TEXT, reply TEXT, key_models TEXT, rival_models TEXT
);
CREATE TABLE IF NOT EXISTS pair_texts (
    corpus TEXT, doc BIGINT, split TEXT, item BIGINT, counts_as TEXT, doc_text TEXT
);
CREATE TABLE IF NOT EXISTS questions (benchmark TEXT, item BIGINT, question TEXT, gold TEXT, text TEXT);
CREATE TABLE IF NOT EXISTS replies (
    benchmark TEXT, model TEXT, item BIGINT, sample BIGINT, question TEXT, gold TEXT
);
CREATE TABLE IF NOT EXISTS grades (
    benchmark TEXT, model TEXT, item BIGINT, sample BIGINT, rule TEXT, correct BOOL, cause TEXT
);
CREATE TABLE IF NOT EXISTS recorded (
    benchmark TEXT, model TEXT, item BIGINT, sample BIGINT, score TEXT, correct BOOL, step TEXT
);
CREATE TABLE IF NOT EXISTS quotes (
    benchmark TEXT, model TEXT, item BIGINT, sample BIGINT, text TEXT, reader TEXT, is_recorded BOOL,
    correct BOOL, outcome TEXT, extracted TEXT, cause TEXT, start_offset INT, end_offset INT
);
CREATE TABLE IF NOT EXISTS rule_fit (benchmark TEXT, rule TEXT, model TEXT, mismatch BOOL);
