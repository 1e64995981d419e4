"""Texts that the pre-tokenizers split differently, or that are easy to split wrongly."""

import random

STORY = (
    "The lighthouse at the end of the harbour was built in 1874, and its keeper wrote down every "
    'ship that passed. "It\'s dull work," she said, "but I\'d miss it." In the winter of 1902 '
    "she counted 315 ships, 12 storms and one whale.\n\nHer notebooks are now in the town library, "
    "where anyone can read them. They list the wind, the height of the waves and the price of lamp "
    "oil, which rose by 7.5% in a single year. On the last page there is a recipe for fish soup, a "
    "drawing of a cat, and a short letter to whoever would keep the light after her. The letter "
    "says that the third step is loose, that the door sticks when it rains, and that the best view "
    "is at dawn, when the fishing boats come home. Nobody knows who read it first, because the "
    "lamp was made automatic in the"
)

AWKWARD = (
    "Hello, world!",
    "The capital of France is",
    "I'm sure it's what they've said: we'll go, you're in, he'd not, don't.",
    "I'M SURE IT'S WHAT THEY'VE SAID: WE'LL GO, YOU'RE IN, HE'D NOT, DON'T.",
    "we'Ll they'vE you'Re it'Sthe",
    "'s 't 're 've 'm 'll 'd",
    "o'clock 'tis 'twas the'stone the'lamp the'rest",
    "''s it''s it!'s it's's 1's \n's \t'S",
    "the'",
    "the'l the'r the'v",
    "it\u2019s they\u2019re",
    "it'\u017fthe it'\u212athe",
    "1",
    "1234567890",
    "in 1874 and  1902,   12",
    "3.14 1,000 -12 +12% 12:12",
    "the12the 12the the12",
    "12 \n12\n\n12\t\t12",
    " ",
    "    ",
    " the",
    "  the",
    "     the  end",
    "the ",
    "the   ",
    "\t",
    "\tthe\t\tthe \tthe\t the\t",
    "\n",
    "\nthe\n\nthe\n\n\nthe\n\n",
    "the \n the  \n  the \n",
    "the\n \n  \n   the",
    "the\r\nthe\r\n\r\nthe\r\n",
    "the\rthe\r\r the \r\n the",
    "end.\nthe end.\n\nthe end!\r\n the",
    "the . .. ...\n\n  ...the",
    '(the) [the] "the" .the ..the -the _the',
    "def f(x):\n    return x**2  # the\n\n\tpass\n",
    "https://example.org/the?a=12&b=the#end",
    "the\u00a0the\u00a0\u00a0the \u00a0the\u00a0 the\u00a0",
    "the\u2003the\u2009\u2009the\u202f12\u205f.\u1680the",
    "\u3000\u3000the\u3000 \u3000",
    "the\u2028the\u2029\u2029the.\u2028",
    "the\u200bthe \u200b\u200b the\ufeff \u180e\u180ethe",
    "the\x1cthe \x1d\x1dthe\x1e \x1f the",
    " \x1c\x1c  \x1f\n",
    "the\x85the\x85\x85the \x85 .\x85",
    "the\x0bthe\x0c\x0cthe \x0b",
    "the\x00the \x01\x7f the",
    "日本語の文、そして中文。",
    "the日本12日本 日本 한국어",
    "🙂",
    "the🙂the 🙂🙂 🙂\n",
    "👩\u200d👩\u200d👧 👍🏽 ❤\ufe0f 🇫🇷 1\ufe0f\u20e3",
    "caf\u00e9 cafe\u0301 e\u0301\u0301the \u0301the",
    "नमस्ते दुनिया ที่นี่",
    "Привет, мир! λόγος שלום مرحبا",
    "\u0661\u0662\u0663 \u0967\u0968 \uff11\uff12the 12\u0661",
    "x² ½ \u2167 ① \u3007 三  \U0001d7d8\U0001d7d9",
    "\u01c5 \u02b0 ª µ \U00020000\U0001d400 \u24b6the",
    "<think>",
    "<think>\n\n</think>\n\nthe",
    "the <think> the  </think>.<think><think>12",
    "<think <thinking> </ think> <THINK> <<think>> <|the|>",
)

ATOMS = (
    *("the", "The", "THE", "a", "s", "t", "ll", "it", "end", "caf\u00e9", "日本", "мир"),
    *("'", "'s", "'t", "'re", "'ve", "'m", "'ll", "'d", "'S", "'T", "'RE", "'Ve", "'lL", "'D"),
    *("1", "12", "1874", "\u0661", "²", "\u2167", "\U0001d7d8"),
    *(" ", " ", " ", " ", "  ", "   ", "\t", "\n", "\n", "\n\n", "\r", "\r\n", "\x0b", "\x0c"),
    *("\u00a0", "\u2003", "\u2028", "\u3000", "\x85", "\x1c", "\x1f", "\u200b", "\ufeff"),
    *(".", ",", "!", "...", "-", "_", '"', "(", "<", "$", "\u2019", "。", "🙂", "\u0301"),
)


def mixes(count: int, seed: int) -> list[str]:
    chance = random.Random(seed)
    return ["".join(chance.choices(ATOMS, k=chance.randint(2, 12))) for _ in range(count)]
