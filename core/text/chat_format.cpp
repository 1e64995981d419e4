#include "text/chat_format.h"

#include "text/utf8.h"

namespace tokenstep {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

// A system turn that stands whole in one string, with none of Jinja's own marks inside it.
std::optional<std::u16string> fixed_system_turn(std::string_view jinja) {
  for (const std::string_view line_break : {"\n", "\\n"}) {
    const std::string opening = std::string(kTurnStart) + "system" + std::string(line_break);
    for (size_t at = jinja.find(opening); at != kNowhere; at = jinja.find(opening, at + 1)) {
      const std::string_view rest = jinja.substr(at + opening.size());
      const size_t length = rest.find_first_of("<{}+~\\");
      if (length != kNowhere && rest.substr(length).starts_with(kTurnEnd)) {
        return to_utf16(rest.substr(0, length));
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<ChatFormat> chat_format_of(std::string_view jinja, std::optional<Token> start,
                                         std::optional<Token> end) {
  // Phi-4's format has the same two markers, and a third after the role.
  if (!start || !end || jinja.find(kTurnStart) == kNowhere ||
      jinja.find("<|im_sep|>") != kNowhere) {
    return std::nullopt;
  }
  return ChatFormat{*start, *end, fixed_system_turn(jinja)};
}

}  // namespace tokenstep
