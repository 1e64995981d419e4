// Writes small valid models for the loader's fuzzer to start from. Usage: write_seeds FOLDER

#include <algorithm>
#include <fstream>
#include <iterator>

#include "../core/support/tiny_model.h"

int main(int count, char** arguments) {
  if (count != 2) return 1;
  const std::vector<TinyModel::Size> sizes{
      {.hidden = 32, .key_value_heads = 1, .layers = 1, .window = 8},
      {.width = 4, .hidden = 3, .layers = 2, .window = 5, .type = kF16},
      {.width = 2, .hidden = 1, .heads = 1, .key_value_heads = 1, .layers = 1, .type = kF32},
  };
  const auto write = [&](const std::string& name, const TinyModel& model) {
    std::ofstream file(arguments[1] + ("/seed-" + name), std::ios::binary);
    std::ranges::copy(model.bytes(), std::ostreambuf_iterator(file));
  };
  for (const TinyModel::Size& size : sizes) write(std::to_string(size.type), TinyModel(size));

  TinyModel keyed(sizes.back());
  keyed.values["llama.feed_forward_length"] = gguf_i32s({1});
  keyed.values["llama.rope.scaling.factor"] = gguf_f32(2);
  keyed.values["llama.rope.scaling.attn_factor"] = gguf_f32(2);
  keyed.values["tokenizer.ggml.add_bos_token"] = gguf_bool(true);
  keyed.values["tokenizer.ggml.bos_token_id"] = gguf_u32(0);
  keyed.values["tokenizer.ggml.add_space_prefix"] = gguf_bool(true);
  keyed.values["tokenizer.ggml.token_type"] = gguf_i32s({3, 6, 1, 1, 1, 1, 1, 1});
  for (const std::string kind : {"llama", "gpt2"}) {
    const char* const space = kind == "gpt2" ? "Ġ" : "▁";
    keyed.values["tokenizer.ggml.model"] = gguf_string(kind);
    keyed.values["tokenizer.ggml.tokens"] =
        gguf_strings({"<s>", "<0x0A>", space, "a", "b", "c", "d", "e"});
    write(kind, keyed);
  }
}
