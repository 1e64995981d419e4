#include "text/chat_template.h"

#include <algorithm>

#include "base/error.h"
#include "text/jinja/render.h"
#include "text/utf8.h"

namespace tokenstep {
namespace {

using jinja::Value;

constexpr size_t kLongestTemplate = 1U << 17U;
constexpr size_t kLongestShownTag = 80;
constexpr char32_t kStandIn = U'?' | jinja::kTyped;

// Of work, as jinja::Heap counts it. A template may copy a long question a few dozen times.
size_t allowance_for(std::u32string_view question) { return (1U << 21U) + 48 * question.size(); }

std::string shown(std::u32string_view tag) {
  std::string text;
  for (const char32_t character : tag.substr(0, kLongestShownTag)) {
    text += character < U' ' ? " " : to_utf8(character);
  }
  return tag.size() > kLongestShownTag ? text + "..." : text;
}

std::u32string characters_in(std::string_view bytes) {
  return to_utf32(to_utf16(legible(bytes)).value_or(u""));
}

// A system turn that stands whole in one string, with none of Jinja's own marks inside it.
std::string fixed_system_turn(std::string_view jinja) {
  for (const std::string_view opening : {"<|im_start|>system\n", "<|im_start|>system\\n"}) {
    for (size_t at = jinja.find(opening); at != std::string::npos;
         at = jinja.find(opening, at + 1)) {
      const std::string_view rest = jinja.substr(at + opening.size());
      const std::string_view said = rest.substr(0, rest.find_first_of("<{}+~\\"));
      if (rest.substr(said.size()).starts_with("<|im_end|>")) {
        return "<|im_start|>system\n" + std::string(said) + "<|im_end|>\n";
      }
    }
  }
  return {};
}

// For a template that cannot be run, but has the markers of ChatML. Phi-4's format has a third.
std::u32string chatml_frame(const ChatTemplate::Source& source) {
  const auto has = [&](const char* part) { return source.jinja.find(part) != std::string::npos; };
  if (!source.has_chatml_tokens || !has("<|im_start|>") || has("<|im_sep|>")) return {};
  return characters_in(fixed_system_turn(source.jinja) + "<|im_start|>user\n") + kStandIn +
         U"<|im_end|>\n<|im_start|>assistant\n";
}

std::optional<Message> fault_in(const ChatTemplate::Asked& asked, bool is_chatml) {
  if (asked.text.empty() && !asked.notices.empty()) return asked.notices[0];
  const size_t place = asked.text.find(kStandIn);
  if (place == std::u32string::npos) return Message("templateLacksQuestion");
  if (is_chatml && asked.text.find(U"<|im_start|>", place) == std::u32string::npos) {
    return Message("templateLacksAnswer");
  }
  return std::nullopt;
}

}  // namespace

ChatTemplate::ChatTemplate(const Source& source) {
  if (source.jinja.empty()) return;
  if (source.bos) bos_ = characters_in(*source.bos);
  if (source.eos) eos_ = characters_in(*source.eos);
  const std::u32string question(1, kStandIn);
  Asked asked;
  if (source.jinja.size() > kLongestTemplate) {
    asked.notices = {Message("templateTooLong")};
  } else {
    jinja_ = characters_in(source.jinja);
    asked = run(question, {});
  }
  frame_ = chatml_frame(source);
  if (const std::optional<Message> fault = fault_in(asked, is_usable())) {
    jinja_.clear();
    notices_.push_back(is_usable() ? Message("plainChat", *fault)
                                   : Message("unusableChat", *fault));
    return;
  }
  frame_ = asked.text;
  const Asked with = run(question, true);
  const Asked without = run(question, false);
  has_thinking_ = !with.text.empty() && !without.text.empty() && with.text != without.text;
}

ChatTemplate::Asked ChatTemplate::ask(std::u32string question, Thinking thinking) const {
  if (!is_usable()) throw InputError(notices_.empty() ? Message("noChatFormat") : notices_[0]);
  for (char32_t& character : question) character |= jinja::kTyped;
  Asked asked = jinja_.empty() ? Asked() : run(question, has_thinking_ ? thinking : Thinking());
  if (asked.text.empty()) {
    if (!asked.notices.empty()) asked.notices[0] = Message("questionNotTaken", asked.notices[0]);
    const size_t place = frame_.find(kStandIn);
    asked.text = frame_.substr(0, place) + question + frame_.substr(place + 1);
  }
  if (thinking && !has_thinking_) asked.notices.insert(asked.notices.end(), Message("noThinking"));
  return asked;
}

ChatTemplate::Asked ChatTemplate::run(std::u32string_view question, Thinking thinking) const {
  jinja::Heap heap(allowance_for(question));
  const Value message = heap.list(
      {Value::of(U"role"), Value::of(U"user"), Value::of(U"content"), Value::of(question)},
      Value::Kind::kMap);
  jinja::Values variables;
  const auto give = [&](std::u32string_view name, const Value& value) {
    variables.push_back(Value::of(name));
    variables.push_back(value);
  };
  give(U"messages", heap.list({message}));
  give(U"add_generation_prompt", Value::flag(true));
  give(U"tools", Value::none());
  give(U"documents", Value::none());
  if (bos_) give(U"bos_token", Value::of(*bos_));
  if (eos_) give(U"eos_token", Value::of(*eos_));
  if (thinking) give(U"enable_thinking", Value::flag(*thinking));

  jinja::Rendered rendered = jinja::render(jinja_, std::move(variables), heap);
  Asked asked{.text = std::move(rendered.text)};
  if (rendered.failed_tag) asked.notices = {Message("templateFails", shown(*rendered.failed_tag))};
  if (rendered.has_date) asked.notices = {Message("templateDate")};
  return asked;
}

}  // namespace tokenstep
