#pragma once

#include <algorithm>
#include <list>

#include "decoding/pattern/matcher.h"
#include "text/tokenizer.h"

namespace tokenstep {

// The cursors that a matcher went through as it read a text, so that it can go on from any of them.
struct MatchTrail {
  uint64_t era = 0;  // The states that they belong to.
  size_t start = 0;  // Where in the text the match starts.
  size_t first = 0;  // How many of the text's tokens come before the first cursor.
  std::vector<Matcher::Cursor> cursors;

  // Once the text has been cut to `length`.
  void rewind(size_t length) {
    cursors.resize(length < first ? 0 : std::min(cursors.size(), length - first + 1));
  }
};

// A text that must match from `start` on. One without a trail is compared with the last such text.
struct TextToMatch {
  std::span<const Token> text;
  size_t start = 0;
  MatchTrail* trail = nullptr;
};

// Holds one vocabulary against patterns. It remembers the last few, which changes no result.
// Every method throws InputError for a pattern that cannot be used.
class PatternMasks {
 public:
  // The tokenizer must outlive this.
  explicit PatternMasks(const Tokenizer& tokenizer)
      : tokenizer_(tokenizer), drops_spaces_(tokenizer.drops_spaces()) {}

  void check(const std::string& pattern) { open(pattern); }

  // By id: whether a match stays possible if the token follows the text. An end token fits a match.
  // Throws if the text cannot be made to match.
  std::vector<uint8_t> fitting(const std::string& pattern, TextToMatch subject);

  // Whether the text matches, and no longer one does.
  bool is_complete(const std::string& pattern, TextToMatch subject);

 private:
  struct OpenPattern {
    OpenPattern(std::string source, const CharacterSet& alphabet, uint64_t first_era)
        : pattern(std::move(source)), matcher(pattern, alphabet), era(first_era) {}

    std::string pattern;
    Matcher matcher;
    uint64_t era;  // A new one starts whenever the matcher forgets its states.
    std::vector<Token> text;
    MatchTrail trail;
  };

  void learn_spellings();
  // Empty for a token that is no text.
  [[nodiscard]] std::string_view spelling(Token id) const {
    return {spellings_.data() + starts_[id], starts_[id + 1] - starts_[id]};
  }
  // After a token, with any space before it. That of a match's first token is optional.
  Matcher::Cursor after(Matcher& matcher, Matcher::Cursor cursor, Spacing spacing, Token id) const;
  // A word cannot be lengthened, so "ye" is no way to "yes". This looks a few words ahead.
  bool can_finish(Matcher& matcher, Matcher::Cursor cursor, Spacing spacing, size_t depth);
  OpenPattern& open(const std::string& pattern);
  MatchTrail& read(OpenPattern& opened, TextToMatch subject);
  // The trail's last cursor, after the matcher has forgotten its other states if it had too many.
  Matcher::Cursor end_of(MatchTrail& trail, OpenPattern& opened);

  const Tokenizer& tokenizer_;
  bool drops_spaces_;
  std::string spellings_;
  std::vector<uint32_t> starts_;
  CharacterSet alphabet_;
  std::list<OpenPattern> recent_;
  uint64_t eras_ = 0;
  std::map<std::pair<uint32_t, Spacing>, bool> can_finish_;  // By state, for one mask.
};

}  // namespace tokenstep
