"""The everyday nouns and verbs of word problems, sorted by what may be said of them."""

_NOUNS = {
    "produce": """apple orange banana pear peach plum mango kiwi lemon lime melon watermelon pineapple
        papaya grape cherry berry strawberry blueberry raspberry apricot nectarine coconut fruit avocado
        tomato potato carrot onion cucumber pepper pumpkin eggplant cabbage radish turnip zucchini vegetable
        mushroom egg nut acorn almond peanut bean seed shell seashell rock stone pebble leaf""",
    "food": """cookie cupcake cake pie muffin brownie donut doughnut pizza sandwich burger hamburger hotdog
        taco pancake waffle biscuit cracker pretzel croissant bagel loaf pastry candy chocolate lollipop
        jellybean gumball sweet meatball sausage nugget dumpling macaron tart cheesecake slice marshmallow
        treat""",
    "plant": "flower rose tulip daisy lily orchid carnation sunflower plant tree bush sapling seedling",
    "animal": """animal pet dog puppy cat kitten fish goldfish bird chicken hen chick duck duckling goose
        turkey cow pig piglet goat sheep lamb horse rabbit bunny hamster snake frog turtle lizard spider ant
        bee bug insect butterfly worm beetle snail lion tiger elephant monkey zebra bear deer squirrel
        parrot pigeon mouse fox wolf trout crab shark whale dolphin penguin kangaroo alligator tadpole camel
        giraffe seagull gecko iguana rat shrimp salmon owl crow sparrow flamingo rhino hippo koala panda
        toad ladybug""",
    "goods": """toy doll ball marble pen pencil crayon marker eraser notebook folder chair table desk plate
        bowl mug car truck bike bicycle hat shoe boot bracelet necklace ring watch lamp phone computer
        laptop tire basketball baseball football block bead button brick tile figurine helmet backpack fork
        spoon tool die lego kite racket bat glove cap earring mirror vase clock camera
        television guitar bulb""",
    "object": """book card sticker stamp coin quarter dime nickel penny shirt t-shirt dress sock sweater
        jacket coat scarf skirt towel blanket pillow photo poster magazine comic balloon candle ribbon plank
        board log stick nail seat bench shelf postcard envelope ticket napkin uniform jersey rope flyer flag
        pair token tablet painting drawing ornament decoration straw toothpick blouse tie belt sheet""",
    "container": """box bag pack packet package carton crate can bottle jar basket bucket barrel sack
        tub roll bundle""",
    "page": "page",
    "work": "song movie episode chapter video story article poem show film novel email letter message",
    "task": "question problem lesson lap trip test exam task assignment session puzzle game match lawn",
    "score": "point goal touchdown mark",
    "room": "room classroom bedroom apartment",
}
NOUN_CLASSES = {noun: name for name, nouns in _NOUNS.items() for noun in nouns.split()}
TANGIBLE = {"produce", "food", "plant", "animal", "goods", "object", "container"}
KIN = set("child kid brother sister sibling son daughter cousin nephew niece parent grandchild baby".split())
# What is done by choice, and what comes by effort or luck: the verb, then its other forms.
_FORMS = {
    "done": """buy buying buys bought, purchase purchasing purchases purchased, order ordering orders
        ordered, bake baking bakes baked, make making makes made, pick picking picks picked, plant planting
        plants planted, eat eating eats ate, drink drinking drinks drank, use using uses used, read reading
        reads, write writing writes wrote, run running runs ran, walk walking walks walked, drive driving
        drives drove, swim swimming swims swam, jog jogging jogs jogged, work working works worked, bring
        bringing brings brought, pack packing packs packed, invite inviting invites invited, hire hiring
        hires hired, add adding adds added, paint painting paints painted,
        cook cooking cooks cooked, save saving saves saved, spend spending spends spent, donate donating
        donates donated, practice practicing practices practiced""",
    "gained": """sell selling sells sold, earn earning earns earned, score scoring scores scored, catch
        catching catches caught, find finding finds found, collect collecting collects collected, win
        winning wins won, harvest harvesting harvests harvested, receive receiving receives received, get
        getting gets got""",
}
VERBS = {
    form: (trait, *forms[:2])
    for trait, verbs in _FORMS.items()
    for forms in map(str.split, verbs.split(","))
    for form in forms
}
