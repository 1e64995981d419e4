#pragma once

#include <unordered_map>
#include <vector>

#include "base/token.h"

namespace tokenstep {

// A token, and where it starts in a text.
struct TokenAt {
  Token token;
  uint32_t offset;
};

// One use of a rule.
struct Merge {
  uint32_t rank;  // The rule's place in the list, from 1.
  Token left;
  Token right;
  Token result;
  uint32_t offset;  // Of the left one.
};

// How a token is built from the tokens of its bytes.
struct TokenMerges {
  std::vector<Token> bytes;
  std::vector<Merge> merges;  // In the order that they are made. An offset is an index in `bytes`.
};

// The rules of byte-pair encoding: which neighbours join into which token, the earliest rule first.
class Merges {
 public:
  explicit Merges(size_t expected = 0) : rules_(expected) {}

  void add(Token left, Token right, Token result);

  // Joins a word's tokens until no rule applies. Each join queues at most two pairs, and the queue
  // has at most one entry for each rule, so the time is linear in the length of the word.
  void apply(std::vector<TokenAt>& word, std::vector<Merge>* made = nullptr) const;

 private:
  struct Rule {
    uint32_t rank;
    Token result;
  };

  [[nodiscard]] const Rule* find(Token left, Token right) const;

  std::unordered_map<uint64_t, Rule> rules_;
};

}  // namespace tokenstep
