#include "text/lexicon.h"

#include "base/error.h"
#include "text/utf8.h"

namespace tokenstep {
namespace {

// As it is typed between quotes.
std::string escaped(std::string_view text) {
  constexpr std::string_view kSpecial = "\n\t\r\"\\";
  constexpr std::string_view kLetters = "ntr\"\\";
  std::string shown;
  for (const char each : text) {
    const size_t place = kSpecial.find(each);
    shown +=
        place == std::string_view::npos ? std::string{each} : std::string{'\\', kLetters[place]};
  }
  return shown;
}

}  // namespace

void Lexicon::require_held(std::string_view argument, const std::string& text) {
  for (Token id = 0; !held_.contains(text); ++id) {
    if (id == tokenizer_.size()) {
      throw InputError(std::string(argument) + " must be texts that some token holds; got \"" +
                       escaped(text) + "\".");
    }
    if (legible(tokenizer_.spelling(id)).find(text) != std::string::npos) held_.insert(text);
  }
}

}  // namespace tokenstep
