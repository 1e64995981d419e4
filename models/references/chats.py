"""The ids that a chat template makes of one question."""

from typing import Any

from transformers import PreTrainedTokenizerFast

QUESTIONS = (
    "What is the capital of France?",
    "\nTranslate “café” into 日本語, please 🙂",
    "  What's 12 +  345?\n\nAnswer briefly. \n",
)


def record_chats(tokenizer: PreTrainedTokenizerFast) -> list[dict[str, Any]]:
    def ids_of(question: str) -> list[int]:
        messages = [{"role": "user", "content": question}]
        return list(
            tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_dict=False)
        )

    if tokenizer.chat_template is None:
        return []
    return [{"question": question, "ids": ids_of(question)} for question in QUESTIONS]
