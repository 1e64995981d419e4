#include "model/vocabulary.h"

#include <algorithm>
#include <bitset>
#include <charconv>

#include "model/refusal.h"
#include "text/byte_alphabet.h"
#include "text/character_tokenizer.h"
#include "text/utf8.h"

namespace tokenstep {
namespace {

enum class TokenizerKind : uint8_t { kSentencePiece, kGpt2 };

struct Piece {
  size_t row;
  std::string_view spelling;  // As the file has it.
  std::string bytes;          // What it adds to a text.
  bool is_byte_token;
};

std::vector<ListedToken> read_token_list(const gguf::File& file) {
  const auto spellings = file.strings("tokenizer.ggml.tokens", kMostTokens);
  const auto types = file.has_key("tokenizer.ggml.token_type")
                         ? file.numbers("tokenizer.ggml.token_type", kMostTokens)
                         : std::vector<double>(spellings.size(), kNormal);
  if (types.size() != spellings.size()) cannot_run(Message("unevenTypes"));
  std::vector<ListedToken> tokens(spellings.size());
  for (size_t row = 0; row < tokens.size(); ++row) tokens[row] = {spellings[row], types[row]};
  return tokens;
}

TokenizerKind read_kind(const gguf::File& file) {
  const std::string key = "tokenizer.ggml.model";
  const std::string_view name = file.string(key, "llama");
  if (name != "llama" && name != "gpt2") refuse_key(key, gguf::quoted(name));
  return name == "gpt2" ? TokenizerKind::kGpt2 : TokenizerKind::kSentencePiece;
}

// The byte of a spelling such as "<0x0A>".
std::optional<char> byte_named(std::string_view spelling) {
  if (spelling.size() != 6 || !spelling.starts_with("<0x") || !spelling.ends_with('>')) return {};
  uint8_t byte = 0;
  if (std::from_chars(&spelling[3], &spelling[5], byte, 16).ptr != &spelling[5]) return {};
  return static_cast<char>(byte);
}

std::string bytes_of(std::string_view spelling, double type, TokenizerKind kind) {
  if (type == kNormal && kind == TokenizerKind::kGpt2) {
    if (const auto bytes = bytes_of_symbols(spelling)) return *bytes;
  }
  return std::string(spelling == "\u2581" ? " " : spelling);
}

std::vector<Piece> read_pieces(std::span<const ListedToken> tokens, TokenizerKind kind) {
  std::vector<Piece> pieces;
  for (size_t row = 0; row < tokens.size(); ++row) {
    const auto [spelling, type] = tokens[row];
    if (type != kNormal && type != kUserDefined && type != kByte) continue;
    const std::optional<char> byte = type == kByte ? byte_named(spelling) : std::nullopt;
    pieces.push_back({row, spelling, byte ? std::string{*byte} : bytes_of(spelling, type, kind),
                      byte.has_value()});
  }
  return pieces;
}

uint8_t first_byte(const Piece& piece) { return static_cast<uint8_t>(piece.bytes.front()); }

bool is_part_of_character(const Piece& piece) {
  return piece.bytes.size() == 1 && !single_character(piece.bytes);
}

// A tokenizer never uses a byte token for a character that has a token of its own. And all 256
// beside ordinary tokens are a fallback for unknown characters, so those that are only part of a
// character are left out as <unk> is.
std::vector<Piece> without_spare_bytes(std::vector<Piece> pieces) {
  std::bitset<256> as_ordinary_token;
  std::bitset<256> as_byte_token;
  bool has_characters = false;
  for (const Piece& piece : pieces) {
    // A model that writes everything in bytes still has a token for the space.
    has_characters = has_characters || (!piece.is_byte_token && piece.bytes != " ");
    if (piece.bytes.size() != 1) continue;
    (piece.is_byte_token ? as_byte_token : as_ordinary_token).set(first_byte(piece));
  }
  const bool is_fallback = has_characters && as_byte_token.all();
  std::erase_if(pieces, [&](const Piece& piece) {
    return piece.is_byte_token &&
           (as_ordinary_token[first_byte(piece)] || (is_fallback && is_part_of_character(piece)));
  });
  return pieces;
}

std::u32string characters_of(std::span<const Piece> pieces) {
  std::u32string characters;
  for (const Piece& piece : pieces) {
    if (const auto character = single_character(piece.bytes)) {
      characters += *character;
    } else if (!is_part_of_character(piece)) {
      cannot_run(Message("subwords", piece.row, gguf::quoted(piece.spelling)));
    }
  }
  // Subword vocabularies have these too, and are better refused for what they are.
  const auto part = std::ranges::find_if(pieces, is_part_of_character);
  if (part != pieces.end()) {
    cannot_run(Message("splitCharacters", part->row, gguf::quoted(part->spelling)));
  }
  if (characters.empty()) cannot_run(Message("noCharacters"));
  return characters;
}

std::optional<Token> read_start_row(const gguf::File& file, TokenizerKind kind, size_t all_rows) {
  if (!file.flag("tokenizer.ggml.add_bos_token", false)) return std::nullopt;
  const auto usual = kind == TokenizerKind::kSentencePiece ? std::optional(1.0) : std::nullopt;
  return static_cast<Token>(file.whole("tokenizer.ggml.bos_token_id", 0, all_rows - 1, usual));
}

std::optional<Token> read_space_prefix(const gguf::File& file, TokenizerKind kind,
                                       std::u32string_view characters) {
  const std::string key = "tokenizer.ggml.add_space_prefix";
  if (kind != TokenizerKind::kSentencePiece || !file.flag(key, false)) return std::nullopt;
  const size_t space = characters.find(U' ');
  if (space == std::u32string_view::npos) refuse_key(key, "true");
  return static_cast<Token>(space);
}

void refuse_other_rules(const gguf::File& file) {
  require_neutral_flag(file, "tokenizer.ggml.add_eos_token", false);
  const std::string key = "tokenizer.ggml.suppress_tokens";
  if (!file.has_key(key)) return;
  const std::vector<double> suppressed = file.numbers(key, kMostTokens);
  if (!suppressed.empty()) {
    refuse_key(key, "[" + spell(suppressed.front()) + (suppressed.size() > 1 ? ", ...]" : "]"));
  }
}

Vocabulary read_characters(const gguf::File& file, std::span<const ListedToken> tokens,
                           TokenizerKind kind) {
  const std::vector<Piece> pieces = without_spare_bytes(read_pieces(tokens, kind));
  const std::u32string characters = characters_of(pieces);
  Vocabulary vocabulary{.tokenizer = std::make_unique<CharacterTokenizer>(characters)};
  for (const Piece& piece : pieces) vocabulary.row_of_token.push_back(piece.row);
  if (const auto space = read_space_prefix(file, kind, characters)) {
    vocabulary.lead_in.push_back(*space);
  }
  return vocabulary;
}

// A character model may list merges too, since llama.cpp wants some.
bool has_subwords(const gguf::File& file, std::span<const ListedToken> tokens, TokenizerKind kind) {
  return kind == TokenizerKind::kGpt2 && file.has_key("tokenizer.ggml.merges") &&
         std::ranges::any_of(tokens, [](const ListedToken& token) {
           return token.type == kNormal &&
                  !single_character(bytes_of(token.spelling, token.type, TokenizerKind::kGpt2));
         });
}

}  // namespace

void Vocabulary::start_with(size_t row) {
  lead_in.insert(lead_in.begin(), static_cast<Token>(row_of_token.size()));
  row_of_token.push_back(row);
}

std::function<bool(Model&)> Vocabulary::hand_to(Model& model) && {
  model.tokenizer = std::move(tokenizer);
  model.row_of_token = std::move(row_of_token);
  model.lead_in = std::move(lead_in);
  model.notices.insert(model.notices.end(), notices.begin(), notices.end());
  return std::move(read_more);
}

Vocabulary read_vocabulary(const gguf::File& file) {
  const TokenizerKind kind = read_kind(file);
  const std::vector<ListedToken> tokens = read_token_list(file);
  const std::optional<Token> start = read_start_row(file, kind, tokens.size());
  Vocabulary vocabulary = has_subwords(file, tokens, kind)
                              ? read_subwords(list_subwords(file, tokens, start))
                              : read_characters(file, tokens, kind);
  refuse_other_rules(file);
  vocabulary.all_rows = tokens.size();
  if (start) vocabulary.start_with(*start);
  return vocabulary;
}

}  // namespace tokenstep
