#pragma once

#include <map>
#include <span>
#include <vector>

#include "base/token.h"

namespace tokenstep {

// A text's positions, sorted by what follows each. A stretch is sorted one token deeper only when
// that is asked of it, so the index is built in linear time. No answer depends on what was asked.
class SuffixIndex {
 public:
  // The places where the text has a run of `depth` tokens.
  struct Matches {
    uint32_t begin = 0;
    uint32_t end = 0;
    uint32_t depth = 0;

    [[nodiscard]] uint32_t size() const { return end - begin; }
  };
  struct Follower {
    Token token;
    uint32_t times;
  };

  // The text must outlive this.
  SuffixIndex(std::span<const Token> text, size_t vocabulary);

  // Does a few milliseconds of work, and says whether the index is ready.
  bool build();

  // For a run of at most kDeepest tokens.
  Matches find(std::span<const Token> run);
  // Those that go on with this token.
  Matches narrowed(Matches matches, Token next);
  // How many go on at all, which leaves out a match at the text's end.
  uint32_t followed(Matches matches);
  // How many different tokens they go on with.
  size_t kinds(Matches matches);
  // By id.
  std::vector<Follower> followers(Matches matches);
  // In any order.
  [[nodiscard]] std::span<const uint32_t> positions(Matches matches) const {
    return std::span(positions_).subspan(matches.begin, matches.size());
  }

  static constexpr size_t kDeepest = 16;

 private:
  // One more than the token so far after a position, or 0 past the text's end.
  [[nodiscard]] uint32_t key(uint32_t position, uint32_t depth) const {
    return position + depth < text_.size() ? text_[position + depth] + 1 : 0;
  }
  void deepen(Matches matches);
  [[nodiscard]] uint32_t end_of_key(Matches matches, uint32_t wanted) const;

  std::span<const Token> text_;
  std::vector<uint32_t> starts_;  // By id: where its positions begin.
  std::vector<uint32_t> positions_;
  // At the beginning of some matches: by how many tokens they are sorted, past the first.
  std::vector<uint8_t> deepened_;

  std::map<std::pair<uint32_t, uint32_t>, size_t>
      kinds_;  // Of large matches, by beginning and depth.

  size_t passed_ = 0;  // While building: the text is passed twice.
  std::vector<uint32_t> next_free_;
  std::vector<Matches> large_;
};

}  // namespace tokenstep
