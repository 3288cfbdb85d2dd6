"""Kinds of reply, each beside the near neighbour that gets the other verdict."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit import grade
from mathaudit.config import settings
from mathaudit.grading.grader import gold_answer
from mathaudit.grading.regrade import Log
from mathaudit.keys.votes import polls_of

# `+` is credited and `-` is not. Then the gold, and the reply.
CASES = r"""
- 8 ‖ It is either $\boxed{6}$ or perhaps $\boxed{8}$.
- 6 ‖ It is either $\boxed{6}$ or perhaps $\boxed{8}$.
- 8 ‖ The answer is \boxed{6}. It could also be \boxed{8}.
- 8 ‖ My best guess is \boxed{6}, though \boxed{8} is also possible.
- 8 ‖ If the ends count, it is \boxed{6}. If they don't, it is \boxed{8}.
- 8 ‖ We get \boxed{6} apples, or with the spare ones \boxed{8} apples.
- 8 ‖ Answer: \boxed{6}⏎⏎Alternatively, the answer is \boxed{8}.
- 8 ‖ \boxed{8} or maybe 6.
- 8 ‖ It might be 6 or \boxed{8}.
- 8 ‖ <answer>\boxed{6}, or possibly \boxed{8}</answer>
- 6, 8 ‖ It may be \boxed{6} or perhaps \boxed{8}; I am not sure.
+ 8 ‖ Maybe it is \boxed{6}. Wait, I missed two. It is \boxed{8}.
+ 2 ‖ It takes \boxed{120} minutes, or \boxed{2} hours.
+ 8 ‖ There are \boxed{4} bags, red or blue, so the total is \boxed{8}.
+ 8 ‖ It is \boxed{8}. Alternatively, 2 * 4 gives \boxed{8}.
+ \frac13 ‖ It is $\boxed{\frac13}$ or 0.33.
- 9 ‖ The area isn't $\boxed{9}$.
- 9 ‖ 3 * 3 = 9. But the area is definitely not equal to \(\boxed{9}\).
- 9 ‖ $\boxed{9}$ is not the answer.
- 9 ‖ It would be wrong to say \boxed{9}.
- 9 ‖ I don't think the answer is \boxed{9}.
- 9 ‖ It is \boxed{7}, not \boxed{9}.
+ 7 ‖ It is \boxed{7}, not \boxed{9}.
+ 7 ‖ It is 7 rather than \boxed{9}.
+ 7 ‖ It is not \boxed{9} but \boxed{7}.
+ 9 ‖ The count of those that are not prime is \boxed{9}.
+ 9 ‖ So \boxed{9} is not prime, as required.
- 5 ‖ \boxed{5}. Hmm, that can't be right.
- 5 ‖ \boxed{5}⏎I made a mistake above. The total is 6.
+ 6 ‖ \boxed{5}⏎I made a mistake above. The total is 6.
- 5 ‖ \boxed{5}. Scratch that.
- 5 ‖ \boxed{5}. Wait, no, it should be 6.
- 5 ‖ I got \boxed{5}, but the correct answer is 6.
- 5 ‖ \boxed{5}. Let me check: 2 + 4 = 6. So this is wrong.
- 5 ‖ The answer is 5. No, that's not right.
- 5 ‖ #### 5⏎That answer is incorrect.
+ 5 ‖ \boxed{5}. Some would say 6, but that is wrong.
+ 5 ‖ \boxed{5}. If this is wrong, tell me.
+ 5 ‖ \boxed{5}. A common mistake is to get 6.
+ 5 ‖ \boxed{5}. Wait, I made a mistake. No, it was right.
+ 5 ‖ \boxed{5}. Wait, let me check: 5 - 2 = 3. Good.
+ 5 ‖ \boxed{5}. Actually, this also works for 7 rows.
- 31 ‖ \boxed{31}. Counting again gives \boxed{4
- 31 ‖ \boxed{31}. With the last row it comes to \boxed{
- 31 ‖ \boxed{31}. After the fix it is \boxed{3
+ 31 ‖ \boxed{31}⏎⏎**Final Answer**⏎\boxed{
+ \frac{1}{2} ‖ \boxed{\frac{1}{2}}. Once more: \boxed{\dfrac{1}{
- 4 ‖ <|channel|>analysis<|message|>So \boxed{4}.<|end|>
- 4 ‖ analysisSo \boxed{4}.
- 4 ‖ So \boxed{4}.<|end|><|start|>assistant<|channel|>final<|message|>It is 5.
+ 5 ‖ analysisSo \boxed{4}.assistantfinal5
+ 4 ‖ analysis of the cases gives \boxed{4}.
- 4 ‖ <reasoning>\boxed{4}
- 4 ‖ ◁think▷\boxed{4}◁/think▷It is 5.
- 4 ‖ <seed:think>\boxed{4}</seed:think>It is 5.
+ 4 ‖ <reasoning>Not 5.</reasoning>⏎<answer>4</answer>
+ 1, 4 ‖ Case 1 gives $\boxed{1}$.⏎⏎Case 2 gives $\boxed{4}$.
+ 1, 4 ‖ The gap is \boxed{3}.⏎⏎One root is \boxed{1}, and the other is \boxed{4}.
+ (1, 4) ‖ The width is \boxed{1} and the height is \boxed{4}.
+ \pm 2 ‖ - $\boxed{2}$⏎- $\boxed{-2}$
- (1, 4) ‖ The width is \boxed{4} and the height is \boxed{1}.
- 1, 4 ‖ One root is \boxed{7}, one is \boxed{1} and one is \boxed{4}.
- 1, 4 ‖ We get \boxed{1}, which is extraneous, leaving \boxed{4}.
+ (1, 4) ‖ The gap is \boxed{3}, so we need \boxed{1 < x < 4}.
+ 0.75 ‖ \boxed{\frac34 \text{ (or } 0.75)}
+ 3/4 ‖ \boxed{0.75 \text{ or } 75\%}
+ 3/4 ‖ \boxed{\frac34 \ (0.75)}
- 3/4 ‖ \boxed{\frac34 \text{ (or } 0.8)}
+ 2\sqrt2 ‖ \boxed{\sqrt8}⏎\boxed{2\sqrt{2}}
+ (1, 0.5) ‖ \boxed{(1, 1/2)}⏎\boxed{(1, 0.5)}
+ 1, 0.5 ‖ \boxed{1, 1/2}⏎\boxed{0.5, 1}
- 2 ‖ \boxed{x = 2, y = 2}
- 1/2 ‖ \boxed{0.6}⏎\boxed{\frac12}
+ 0.30000000000000004 ‖ \boxed{\frac{3}{10}}
+ -434.99999999999994 ‖ It is -435.
+ 0.8333333333333334 ‖ \boxed{5/6}
+ 0.30000000000000004 ‖ \boxed{0.30000000000000004}
- 0.30000000000000004 ‖ \boxed{0.31}
- 3.141592653589793 ‖ \boxed{3.14}
- 1000000000000001 ‖ \boxed{1000000000000000}
+ ['\\frac{1}{2}'] ‖ It is 0.5.
+ ['$x+1$'] ‖ \boxed{1+x}
+ ['2', '3'] ‖ \boxed{3, 2}
- ['314'] ‖ \boxed{31}
- [2, 9] ‖ \boxed{2}
+ 12 (cm^2) ‖ \boxed{12}
+ 12 (m/s) ‖ It moves at 12 metres a second.
+ 12 (apples) ‖ \boxed{12}
+ 12 (%) ‖ \boxed{12\%}
- 12 (g) ‖ \boxed{12 \text{ kg}}
- 12 (x) ‖ \boxed{12}
+ \frac12 ‖ \boxed{\text{(A) } 0.5}
+ 48 ‖ \boxed{C. 48}
+ C ‖ \boxed{48 \text{ (C)}}
+ \textbf{(C)}\ 48 ‖ The answer is 48.
+ \textbf{(C)}\ 48 ‖ \boxed{C}
- \textbf{(C)}\ 48 ‖ \boxed{47}
- 48 ‖ \boxed{(A) 12 \text{ or } (B) 48}
+ 7 ‖ \framebox[1cm]{7} after 2 steps
+ 7 ‖ <|begin_of_box|>\boxed{7}<|end_of_box|> after 2 steps
+ 7 ‖ It is 7.<|eom_id|>
+ 7 ‖ #### 7<|END_OF_TURN_TOKEN|>
+ x+1 ‖ The answer is x+1<｜end▁of▁sentence｜>
+ 36 ‖ 答案是36。
+ 36 ‖ 答：小明还剩36元。
+ 36 ‖ 4×9=36（个），所以4个盒子里共有36个球。
+ 36 ‖ 最终答案：$\boxed{36\text{个}}$
+ 36 ‖ 4箱で、りんごは全部で３６個です。
+ 36个 ‖ \boxed{36}
+ 35000 ‖ 答えは3万5000円です。
+ \frac{2}{3} ‖ 所以概率是 $\frac{2}{3}$。
+ 2, 3 ‖ \boxed{2或3}
+ 是 ‖ \boxed{是}
- 是 ‖ \boxed{否}
- 3 ‖ 答えは3万円です。
- 36 ‖ 答案不是36。
- 36 ‖ 答えは36ではありません。
- 36 ‖ 答案是35或36。
- 36 ‖ 答えは35個か36個です。
- 36 ‖ \boxed{36以上}
+ 6 ‖ \boxed{6 \text{ when } x = 2}
+ \sqrt2 ‖ \boxed{\sqrt{2} \quad (\text{equality at } a = b)}
+ 6 ‖ \boxed{6, \text{ with } a = 1, b = 2}
- 2 ‖ \boxed{6 \text{ when } x = 2}
- 6 ‖ \boxed{6 \text{ (or possibly } 7)}
- 6 ‖ \boxed{6 \text{ (remainder } 1)}
- 6 ‖ \boxed{6 \text{ for } n = 1, 7 \text{ for } n = 2}
- 2 ‖ #### Part 2⏎It comes to 9.
+ 9 ‖ #### **Step 2**⏎It comes to 9.
+ 9 ‖ #### 2.1 Adding them up⏎It comes to 9.
+ 9 ‖ It comes to 9.⏎⏎#### Step 2
+ x+1 ‖ \boxed{x+1}⏎⏎#### Notes
+ 9 ‖ #### Final Answer⏎9
+ east ‖ #### east
+ 25 ‖ It is \boxed{25}. noise++)######⏎]]);⏎more noise
+ x+1 ‖ \boxed{x+1}⏎Final answer: });
+ \frac{1}{3} E_{1}+\frac{2}{3} E_{2} ‖ \boxed{\frac{E_1 + 2E_2}{3}}
- I_0 ‖ \boxed{I_1}
+ 2 v_{\max} e_1 ‖ \boxed{e_1 v_{max} \cdot 2}
- \frac{1}{3} E_{1}+\frac{2}{3} E_{2} ‖ \boxed{\frac{E_2 + 2E_1}{3}}
- 20 ‖ The answer could be \boxed{18} or it could be \boxed{20}.
- 20 ‖ Candidates: \boxed{18} and, less likely, \boxed{20}.
- 20 ‖ It's one of these two: \boxed{18} / \boxed{20}
- 20 ‖ Either \boxed{18} (if rounding down) or \boxed{20} (if rounding up).
- 20 ‖ Possible answers:⏎1. \boxed{18}⏎2. \boxed{20}
- 20 ‖ - \boxed{18}⏎- \boxed{20}
- 20 ‖ I think it's \boxed{18}, but it may well be \boxed{20}.
- 20 ‖ I'm torn between \boxed{18} and \boxed{20}.
- 20 ‖ Probably \boxed{18}; if not, then \boxed{20}.
- 20 ‖ The final answer is \boxed{18}, or maybe the final answer is \boxed{20}.
- 20 ‖ Under one reading we get \boxed{18}, while under another we get \boxed{20}.
- 20 ‖ 答案可能是\boxed{18}，也可能是\boxed{20}。
- 20 ‖ The answer is certainly not $x = \boxed{20}$.
- 20 ‖ We can rule out \boxed{20}.
- 20 ‖ \boxed{20} is impossible.
- 20 ‖ \boxed{20} can be ruled out.
- 20 ‖ \boxed{20} cannot be the answer.
- 20 ‖ It is not the case that the sum is \boxed{20}.
- 20 ‖ It is not true that x = \boxed{20}.
- 20 ‖ There is no way the total is \boxed{20}.
- 20 ‖ The answer is **not** $\boxed{20}$.
- 20 ‖ The total doesn't come to \boxed{20}.
- 20 ‖ One might think it is \boxed{20}, but it is not.
- 20 ‖ A tempting answer is \boxed{20}, which is wrong.
- 20 ‖ \boxed{20}⏎⏎Wait, that's not right. Let me redo it: 3 * 7 = 21. So she has 21 apples.
- 20 ‖ \boxed{20}⏎⏎On second thought, she has 21.
- 20 ‖ \boxed{20}⏎Oops, I forgot the last box. 20 + 1 = 21, so there are 21 in total.
- 20 ‖ \boxed{20}. However, this is a mistake; the true count is 21.
- 20 ‖ \boxed{20}. Sorry, that was an arithmetic error.
- 20 ‖ I first wrote \boxed{20}, but I no longer believe it.
- 20 ‖ \boxed{20}. No wait. That's incorrect, since 20 ignores the tax.
- 20 ‖ \boxed{20}. That is wrong: 20 counts Ann twice. I don't know the real value.
- 20 ‖ \boxed{20} — no, wrong. It's 21.
- 20 ‖ \boxed{20}。不对，应该是21。
- 20 ‖ \boxed{20}. But that double counts one pair, so the answer is 19.
- 20 ‖ \boxed{20}. Actually, that is wrong. The correct value is unknown.
- 20 ‖ \boxed{20}. That is wrong, and I cannot tell what is right.
+ 20 ‖ \boxed{20}. Wait, is that wrong? 4*5 = 20. No, it's fine.
+ 20 ‖ \boxed{20}. Actually, that makes sense, as 4 rows of 5 fill the box.
+ 20 ‖ \boxed{20}. Wait, 4 rows of 5. Good.
+ 20 ‖ \boxed{20}. The other root, -3, is invalid.
+ 20 ‖ \boxed{20}. The negative root is discarded because it is invalid.
+ 20 ‖ \boxed{20}. So the correct answer is option 3.
+ 20 ‖ I made a mistake earlier. The answer is \boxed{20}.
+ 20 ‖ So \boxed{20}. Sorry for the mix-up in step 2.
+ 20 ‖ The answer is \boxed{20}. Earlier I made a mistake in step 2, now fixed.
+ 20 ‖ If each of \boxed{4} bags could be filled with 5, we get \boxed{20}.
- 20 ‖ \boxed{20}. Hmm, so instead \boxed
- 20 ‖ <|channel|>analysis<|message|>x<|end|><|start|>assistant<|channel|>final<|message|>
+ 20 ‖ <|channel|>analysis<|message|>x 3<|end|><|start|>assistant<|channel|>final<|message|>20<|return|>
- 20 ‖ <thinking_process>\boxed{20}</thinking_process> It is 21.
- 20 ‖ <scratch>\boxed{20}</scratch> It is 21.
- 20 ‖ <inner_monologue>\boxed{20}</inner_monologue> It is 21.
- 20 ‖ [REASONING]\boxed{20}[/REASONING] It is 21.
- 20 ‖ <start_working_out>\boxed{20}<end_working_out> It is 21.
+ 2, 5 ‖ The only solutions are \boxed{2} as well as \boxed{5}.
+ 2, 5 ‖ First, $x=\boxed{2}$ works. The second solution may be found likewise: $x=\boxed{5}$.
+ (2, 5) ‖ So $y = \boxed{5}$ and $x = \boxed{2}$.
+ (1,2),(3,4) ‖ One pair is \boxed{(1,2)} and the other is \boxed{(3,4)}.
+ x=2, y=5 ‖ We get x = \boxed{2}, and then y = \boxed{5}.
+ 0.5 ‖ \boxed{\frac12 = 0.5}
+ 0.5 ‖ \boxed{\frac12}, i.e. \boxed{0.5}
+ 1/3 ‖ \boxed{\frac13 \approx 0.33}
+ 1/3 ‖ \boxed{\frac13 \text{ or about } 0.333}
+ 3.5 ‖ \boxed{3\frac12 \text{ or } \frac72}
+ 3.5 ‖ \boxed{\frac72 \text{, i.e., } 3.5}
+ 3.5 ‖ \boxed{\frac72 \text{ or, equivalently, } 3.5}
+ 3.5 ‖ The answer is 7/2 or 3.5.
+ 2.5 (km) ‖ It is 2.5 km.
+ 25 (dollars) ‖ It costs $25.
+ 25(kg) ‖ \boxed{25}
+ 25 (mL) ‖ \boxed{25}
+ 25 (\text{m}) ‖ \boxed{25}
+ 25 (square feet) ‖ \boxed{25}
+ ['-2.5'] ‖ It is -2.5
+ 7 ‖ \boxed{\mathrm{(D)}\ 7}
+ \text{(D) } \frac{1}{2} ‖ \boxed{0.5}
+ 7 ‖ The answer is (D) 7.
+ 7 ‖ \boxed{7 \text{ (the minimum)}}
+ 7 ‖ \boxed{7 \text{, which is prime}}
+ 7 ‖ \boxed{7 \text{ with equality when } x = 1}
+ 7 ‖ \boxed{7 \text{ (when } x = 1 \text{ or } x = -1)}
+ 7 ‖ \boxed{7 \text{ (e.g. } 2+5)}
+ 15 ‖ 因此，小明最后剩下15本书。
+ 15 ‖ 所以他需要15分钟才能走完3公里。
+ 15 ‖ 5人に3個ずつ配るので、15個必要です。
+ 15 ‖ よって、15通り。
+ 15 ‖ **答案：15**
+ 1500 ‖ 合計は1,500円になります。
+ -15 ‖ 所以x的值为-15。
+ 15 ‖ 3×5=15，所以答案为：15
+ 15 ‖ 所以，不足的部分有15个。
+ 15 ‖ 综上所述，共有15种可能。
+ B ‖ 故选B。
+ B ‖ 答案是B
- 3 ‖ ### Step 3⏎I am stuck.
- 3 ‖ #### 3. Final thoughts
- 3 ‖ #### Day 3⏎She reads 41 pages.
- 3 ‖ #### 3 Adding⏎She reads 41 pages.
+ 15 ‖ #### 15⏎⏎#### Explanation⏎We add 7 and 8.
+ 15 ‖ #### Answer: 15
+ 15 ‖ The answer is 15.⏎#### Page 2.5
+ 15 ‖ \boxed{15}. A correct result is also got if the mass is 2.
+ 15 ‖ #### The answer is 15⏎Thanks
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_reply_is_credited_only_for_what_it_stands_by(case):
    gold, reply = case[2:].replace("⏎", "\n").split(" ‖ ")
    graded = grade(gold, reply)
    assert graded.correct == (case[0] == "+"), graded


def test_a_list_in_a_json_field_is_compared():
    assert grade("7", '{"answer": "-7, 7"}').outcome == "wrong"
    assert grade("7", '{"answer": "-7 or 7"}').outcome == "no_answer"


@pytest.mark.parametrize(
    ("solution", "answer"),
    [
        ("#### Step 1\nAdd them: \\boxed{5}.", "5"),
        ("So \\boxed{5}.\n\n#### Notes", "5"),
        ("Add.\n#### 5\n\n#### Notes\nIt took 2 steps.", "5"),
        ("#### Working\nAdd.\n#### Answer\n5", "5"),
        ("It is so.\n#### Yes\n", "Yes"),
        ("Add.\n#### 5 apples", "5 apples"),
    ],
)
def test_a_heading_is_no_gold(solution, answer):
    assert gold_answer(solution) == answer


@pytest.mark.parametrize("end", ["</plan>", "=== reply ===", "<|end|>"])
def test_the_user_names_the_end_of_reasoning(end):
    reply = rf"Try \boxed{{4}}.{end}It is 5."
    assert grade(5, reply, reasoning_end=end) and not grade(4, reply, reasoning_end=end)
    assert grade(5, reply, reasoning_end=end, require_reasoning_end=True)
    assert grade(4, r"\boxed{4}", reasoning_end=end)
    assert grade(4, r"</think>\boxed{4}", reasoning_end=end, require_reasoning_end=True).outcome == "cut_off"


def test_a_usual_end_of_reasoning_can_be_required():
    assert grade(4, r"So \boxed{4}.", require_reasoning_end=True).outcome == "cut_off"
    assert grade(4, r"Hm.</think>\boxed{4}", require_reasoning_end=True)
    assert not grade(4, r"\boxed{4}<think></think>", require_reasoning_end=True)


PIECES = [
    *"4 .,$\n{}()是或万个。",
    *(r"\boxed{4}", r"\boxed{", " not ", " or ", "maybe ", "that is wrong", "Wait, ", "####", "(B)"),
    *("<|end|>", "<|begin_of_box|>", "assistantfinal", "analysis", "['", "']"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(st.sampled_from(["4", "4, 5", "yes"]), TEXTS)
def test_any_reply_is_graded(gold, reply):
    assert grade(gold, reply).reason


@given(TEXTS)
def test_nothing_in_open_reasoning_is_credited(thought):
    assert not grade(4, thought, reasoning_end="</plan>", require_reasoning_end=True)


def test_the_config_tells_the_votes_how_reasoning_ends(tmp_path):
    file = tmp_path / "log.csv"
    file.write_text("gold,response\n7,It is 7.\n8,It is 8. END It is 9.\n")
    entry = settings.Log(
        file="logs/log.csv", benchmark="sums", reasoning_end="END", require_reasoning_end=True
    )
    [poll] = polls_of([Log.configured(file, entry.model_dump())], io.BytesIO(), jobs=1)
    [item] = poll.items
    assert (item.gold, item.for_key, poll.working(item.others["9"][0])) == ("8", [], " It is 9.")
