// Spellings that llama.cpp can print are as its llama_token_to_piece gives them.

#include "engine.h"
#include "support/helpers.h"
#include "support/tiny_model.h"
#include "text/byte_alphabet.h"
#include "text/utf8.h"

using namespace tokenstep;

namespace {

enum Type : uint8_t { kNormal = 1, kUnknown, kControl, kUserDefined, kUnused, kByte };

struct Entry {
  std::string spelling;
  Type type = kNormal;
};
using Entries = std::vector<Entry>;

TinyModel model_of(const std::string& kind, const Entries& entries) {
  TinyModel tiny({.token_rows = static_cast<uint32_t>(entries.size())});
  std::vector<std::string> spellings;
  std::vector<int32_t> types;
  for (const Entry& entry : entries) {
    spellings.push_back(entry.spelling);
    types.push_back(entry.type);
  }
  tiny.values["tokenizer.ggml.model"] = gguf_string(kind);
  tiny.values["tokenizer.ggml.tokens"] = gguf_strings(spellings);
  tiny.values["tokenizer.ggml.token_type"] = gguf_i32s(types);
  return tiny;
}

std::string characters_of(const std::string& kind, const Entries& entries) {
  const Model model = load_model(model_of(kind, entries).bytes());
  std::string all;
  for (Token id = 0; id < model.tokenizer->size(); ++id) all += model.tokenizer->spelling(id);
  return all;
}

Entries with_every_byte(Entries entries) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  for (const char high : kDigits) {
    for (const char low : kDigits) entries.push_back({{'<', '0', 'x', high, low, '>'}, kByte});
  }
  return entries;
}

}  // namespace

TEST_CASE("a token stands for the text that its kind and type say") {
  CHECK(characters_of("llama", {{"<0x0A>", kByte}, {"▁"}, {"Ġ"}, {"<0x7e>", kByte}}) == "\n Ġ~");
  CHECK(characters_of("gpt2", {{"Ċ"}, {"Ġ"}, {"ĉ"}, {"ġ"}, {"Ã©"}, {"a"}}) == "\n \t\x7Féa");
  CHECK(characters_of("gpt2", {{"ñ", kUserDefined}, {"Ġ", kUserDefined}}) == "ñĠ");
  CHECK(characters_of("llama", {{"a", kUnknown}, {"b", kControl}, {"c", kUnused}, {"d"}}) == "d");
}

TEST_CASE("a gpt2 token outside the byte alphabet stands for itself") {
  CHECK(characters_of("gpt2", {{"\n"}, {" "}, {"ж"}, {"😀"}}) == "\n ж😀");
}

TEST_CASE("a vocabulary gives the same bits however it is spelled") {
  const auto spelled = [](const std::string& kind, const Entry& newline, const Entry& space) {
    return model_of(kind, {{"<unk>", kControl}, newline, space, {"a"}, {"b"}, {"c"}, {"d"}, {"e"}});
  };
  TinyModel gpt2 = spelled("gpt2", {"Ċ"}, {"Ġ"});
  gpt2.values["tokenizer.ggml.add_space_prefix"] = gguf_bool(true);  // llama.cpp's BPE adds none.
  TinyModel unnamed;
  unnamed.values.erase("tokenizer.ggml.model");
  Engine plain(TinyModel().bytes());
  for (const TinyModel& tiny : {gpt2, unnamed, spelled("llama", {"<0x0A>", kByte}, {"▁"})}) {
    CHECK(same_bits(Engine(tiny.bytes()).logits(u"ab c\nde"), plain.logits(u"ab c\nde")));
  }
}

TEST_CASE("a byte fallback adds only the characters that have no token of their own") {
  const Model model = load_model(model_of("llama", with_every_byte({{"▁"}, {"a"}, {"é"}})).bytes());
  CHECK(model.tokenizer->size() == 128 + 1);
  std::vector<size_t> rows;
  for (const Token id : model.tokenizer->encode(u" aé\nb").tokens) {
    rows.push_back(model.row_of_token[id]);
  }
  CHECK(rows == std::vector<size_t>{0, 1, 2, 3 + 0x0A, 3 + 0x62});
  CHECK(model.tokenizer->encode(u"ж").notices.size() == 1);
}

TEST_CASE("a token that is not one whole character is refused") {
  const auto refuses = [](const std::string& kind, const Entries& entries, const char* reason) {
    CAPTURE(reason);
    check_refused([&] { characters_of(kind, entries); }, reason);
  };
  refuses("llama", {{"a"}, {"<0xC3>", kByte}}, "into bytes (token 1 is \"<0xC3>\")");
  refuses("llama", with_every_byte({{"▁"}}), "into bytes (token 129 is \"<0x80>\")");
  refuses("gpt2", {{"a"}, {"Ã"}}, "into bytes (token 1");
  refuses("gpt2", {{"Ã"}, {"Ġa"}}, "subword vocabulary (token 1");
  refuses("llama", with_every_byte({{"▁the"}}), "subword vocabulary (token 0");
  refuses("llama", {{"a"}, {"<0x0A>"}}, "(token 1 is \"<0x0A>\")");
  refuses("llama", {{"a"}, {"<0x0G>", kByte}}, "(token 1 is \"<0x0G>\")");
  refuses("gpt2", {{"Ġ"}, {" "}}, "twice");
}

TEST_CASE("the byte alphabet is GPT-2's") {
  // The two ends of each range of Transformers' bytes_to_unicode.
  const std::vector<std::pair<uint8_t, char32_t>> rows{
      {0x00, U'Ā'}, {0x20, U'Ġ'}, {0x21, U'!'}, {0x7E, U'~'}, {0x7F, U'ġ'}, {0xA0, U'ł'},
      {0xA1, U'¡'}, {0xAC, U'¬'}, {0xAD, U'Ń'}, {0xAE, U'®'}, {0xFF, U'ÿ'},
  };
  for (const auto& [byte, symbol] : rows) {
    CHECK(to_utf8(symbol_of_byte(byte)) == to_utf8(symbol));
    CHECK(bytes_of_symbols(to_utf8(symbol)) == std::string(1, static_cast<char>(byte)));
  }
  CHECK(bytes_of_symbols("ĠcafÃ©Ċ") == " café\n");
  for (const char* other : {"a b", "ń", "▁", "\xC4"}) CHECK(!bytes_of_symbols(other));
}
