"""Chat templates of our own, each with a habit of a published one, as Transformers runs them."""

from datetime import datetime
from typing import Any
from unittest.mock import patch

from tokenizers import AddedToken, Tokenizer, models
from transformers import PreTrainedTokenizerFast
from transformers.convert_slow_tokenizer import bytes_to_unicode

from references.vocabulary import CONTROL_TOKENS, GPT2_SPLIT, THINKING_TOKENS

QUESTIONS = ("Why?", "\n\u00a0 日本 🙂 <think> /quiet \x1c\n", "")
MERGES = [("Ċ", "Ċ"), ("W", "h")]
CONTROLS = [*CONTROL_TOKENS, "<s>", "<|im_sep|>"]


def turns(content: str = "message.content") -> str:
    return (
        "{% for message in messages %}"
        "{{ '<|im_start|>' + message['role'] + '\\n' + " + content + " + '<|im_end|>\\n' }}"
        "{% endfor %}"
    )


ANSWER = "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
NO_THOUGHT = "{{ '<think>\\n\\n</think>\\n\\n' }}"

TEMPLATES = {
    "a system turn that tools would change": """
{%- if tools %}
    {{- '<|im_start|>system\\nUse these.<|im_end|>\\n' + tools | tojson(indent=2) }}
{%- elif messages[0]['role'] == 'system' %}
    {{- raise_exception('No') }}
{%- else %}
    {{- '<|im_start|>system\\n' }}{{ "You're <tiny>, {and} \\"kind\\" \\u00e9\\x21" }}<|im_end|>
{% endif %}
"""
    + turns()
    + ANSWER,
    "a system turn that is put among the messages": (
        "{% if messages | selectattr('role', 'equalto', 'system') | list | length == 0 %}"
        "{% set messages = [{'role': 'system', 'content': 'Be ' 'brief'}] + messages %}{% endif %}"
        + turns()
        + ANSWER
    ),
    "a switch that is on": """
{%- set last = namespace(found=false, index=messages|length - 1) %}
{%- for message in messages[::-1] %}
    {%- if not last.found and not(message.content.startswith('<a>') and message.content.endswith('>')) %}
        {%- set last.found = true %}
    {%- endif %}
{%- endfor %}
"""  # noqa: E501
    + turns()
    + ANSWER
    + "{% if last.found and enable_thinking is defined and enable_thinking is false %}"
    + NO_THOUGHT
    + "{% endif %}",
    "a switch that is off": turns()
    + ANSWER
    + "{% if enable_thinking | default(false) %}<think>\n{% else %}"
    + NO_THOUGHT
    + "{% endif %}",
    "a switch that the question can turn": (
        "{% set thinks = enable_thinking is not false and '/quiet' not in messages[-1].content %}"
        "<|im_start|>system\nMode: {{ 'slow' if thinks else 'quick' }}<|im_end|>\n"
        + turns("message.content.replace('/quiet', '').rstrip()")
        + ANSWER
    ),
    "thinking that is always on": turns() + ANSWER + "<think>\n\n",
    "a start token": "{{ bos_token }}" + turns() + ANSWER,
    "a trimmed question": turns("message.content | trim") + ANSWER,
    "a date": (
        "{% if strftime_now is defined %}{{ strftime_now('%A %d %B %Y, %y-%m %b %H:%M') }}"
        "{% endif %}" + turns() + ANSWER
    ),
    "a third marker": (
        "{% for m in messages %}<|im_start|>{{ m.role }}<|im_sep|>{{ m.content }}{{ eos_token }}"
        "{% endfor %}<|im_start|>assistant<|im_sep|>"
    ),
    "another format": (
        "{{ bos_token }}{% for m in messages %}"
        "{% if (m.role == 'user') != (loop.index0 % 2 == 0) %}"
        "{{ raise_exception('Take turns') }}{% endif %}{{ m.role | capitalize }}: {{ m.content }}"
        "{{ '\\n' if loop.last }}{% endfor %}{{ 'ai' | upper }}:"
    ),
    "macros and blocks": """
{%- macro turn(role, text, closes=true) -%}
    <|im_start|>{{ role ~ '\\n' ~ text ~ hidden }}{{ eos_token if closes else '' }}
{%- endmacro %}
{% set rules %}
One.{% set lost = 1 %}
{% endset %}
{{ turn('system', rules ~ lost) }}
{% for m in messages if m.content is string and m.get('role') in ('user', 'tool') %}
    {% set hidden = 'from macros' %}
    {% generation %}{{ turn(m.role, m.content) }}{% endgeneration %}
{% endfor %}
{{ turn('assistant', hidden, closes=false) }}
""",
    "white space around tags": (
        "  {% if true %}  \r\n a {# {{ #}\n\t{# b #}\n  {%+ if 1 +%}\n  {{ 1 }}\n {{- 2 -}} \n"
        " c {%- endif -%} \n {% endif %}\n\n{{ messages[0].content }} {{ '}}' }}\r\n"
    ),
    "numbers and lists": (
        "{% for i in range(9, -1, -2) %}{% if i == 7 %}{% continue %}{% elif i < 3 %}{% break %}"
        "{% endif %}{{ -i // 2 }},{{ -i % 4 }},{{ loop.revindex * 2 + 1 }},{{ loop.previtem }};"
        "{% endfor %}{{ 'a,b,c'.split(',')[1:] | join('-') }}{{ 'abcd'[-3:9:2] }}{{ none }}"
        "{{ [] or 0 or 'x' }}{{ 1 and '' }}{{ {'k': {'j': 2}}.k.j >= 2 }}{{ tools is none }}"
        "{{ 'xxaxy'.strip('xy') }}{{ [3, 4] | last }}{{ messages | first is mapping }}"
        "{{ messages[0].content | length }}{{ messages[0].content }}"
    ),
}


def byte_tokenizer() -> PreTrainedTokenizerFast:
    """As `vocabularyModel` of the tests: the bytes, the merges, and then the added tokens."""
    symbols = bytes_to_unicode()
    tokens = [symbols[byte] for byte in range(256)] + ["".join(merge) for merge in MERGES]
    tokenizer = Tokenizer(models.BPE({token: i for i, token in enumerate(tokens)}, MERGES))
    tokenizer.pre_tokenizer = GPT2_SPLIT
    tokenizer.add_special_tokens(CONTROLS)
    tokenizer.add_tokens([AddedToken(text, normalized=False) for text in THINKING_TOKENS])
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, bos_token="<s>", eos_token="<|im_end|>"
    )


def record() -> dict[str, Any]:
    tokenizer = byte_tokenizer()

    def chats(template: str, **switch: bool) -> list[list[int]]:
        return [
            list(
                tokenizer.apply_chat_template(
                    [{"role": "user", "content": question}],
                    chat_template=template,
                    add_generation_prompt=True,
                    return_dict=False,
                    **switch,
                )
            )
            for question in QUESTIONS
        ]

    def case(template: str) -> dict[str, Any]:
        on, off = chats(template, enable_thinking=True), chats(template, enable_thinking=False)
        return {"jinja": template, "usual": chats(template)} | (
            {} if on == off else {"on": on, "off": off}
        )

    with patch("transformers.utils.chat_template_utils.datetime") as clock:
        clock.now.return_value = datetime(2026, 1, 1)
        return {
            "questions": QUESTIONS,
            "merges": [" ".join(merge) for merge in MERGES],
            "controls": CONTROLS,
            "added": THINKING_TOKENS,
            "templates": {name: case(template) for name, template in TEMPLATES.items()},
        }
