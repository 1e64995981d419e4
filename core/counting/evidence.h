#pragma once

#include "counting/count_model.h"

// What in its text a count model's numbers and writing come from.
namespace tokenstep {

// The tokens that follow the longest ending, commonest first.
struct Followers {
  size_t context;
  size_t total;
  std::vector<Token> tokens;
  std::vector<uint32_t> times;
  std::vector<double> probabilities;
};

// Four stretches of the text in a row.
struct TextPlace {
  std::string before, context, token, after;
};

struct Copied {
  size_t passage;  // A token is copied if it lies in a run of so many that the text has too.
  std::vector<uint8_t> marks;
  double share;
};

Followers followers_of(const CountModel& model, std::span<const Token> text);

// The first places where the token follows that ending.
std::vector<TextPlace> places_of(const CountModel& model, std::span<const Token> text, Token token,
                                 size_t most);

Copied copied_in(const CountModel& model, std::span<const Token> written);

}  // namespace tokenstep
