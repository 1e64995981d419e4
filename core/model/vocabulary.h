#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "gguf/gguf.h"
#include "model/model.h"
#include "text/pre_tokenizer.h"
#include "text/tokenizer.h"

namespace tokenstep {

inline constexpr size_t kMostTokens = 1U << 18U;
inline constexpr size_t kMostMerges = 1U << 19U;

// GGUF's token types.
inline constexpr double kNormal = 1;
inline constexpr double kControl = 3;
inline constexpr double kUserDefined = 4;
inline constexpr double kByte = 6;

// A token as a file lists it.
struct ListedToken {
  std::string_view spelling;
  double type;
};

// The two tokens that a merge joins.
using MergeRule = std::pair<std::string_view, std::string_view>;

// From one text, with a space between the two.
MergeRule split_merge(std::string_view rule);

// Byte-level BPE as any kind of file lists it. Its views must last until it has all been read.
struct ListedSubwords {
  std::vector<ListedToken> tokens;
  size_t merge_count = 0;
  std::function<MergeRule(size_t)> merge_at;
  PreTokenizer pre_tokenizer{};
  bool is_nfc = false;
  std::optional<Token> bos;
  std::optional<Token> eos;
  Token empty_text_token = 0;
  std::optional<Token> start;  // Read before every text.
  std::vector<Token> ends;
  std::string_view chat_template;
};

struct Vocabulary {
  std::unique_ptr<const Tokenizer> tokenizer;
  // A character model's control tokens have rows in the file, but no Token. A start token in
  // `lead_in` is numbered after the tokenizer's own, so that it can be read and never drawn.
  std::vector<size_t> row_of_token;
  std::vector<Token> lead_in;  // What the model reads before every text.
  size_t all_rows;
  // Set in place of `tokenizer`, which the model has once this has returned true. Each call is
  // brief, and reads from the file's bytes.
  std::function<bool(Model&)> read_more;
  std::vector<Message> notices;

  // Has the model read this row before every text.
  void start_with(size_t row);
  // Gives `read_more`.
  std::function<bool(Model&)> hand_to(Model& model) &&;
};

// Each `tokenizer.*` key that changes how llama.cpp reads or writes a text is either applied, or
// refused by name.
Vocabulary read_vocabulary(const gguf::File& file);

ListedSubwords list_subwords(const gguf::File& file, std::span<const ListedToken> tokens,
                             std::optional<Token> start);

// Its ids are the file's own.
Vocabulary read_subwords(ListedSubwords listed);

}  // namespace tokenstep
