// Any change to a model's folder must load or be refused, whole or in pieces alike, and a model
// that loads must take steps. The seeds are the tiny folders of the tests.

#include <cstdlib>
#include <fstream>

#include "../core/support/folder.h"

using namespace tokenstep;

namespace {

const std::vector<Folder>& tiny_folders() {
  static const std::vector<Folder> folders{tiny_folder("llama"), tiny_folder("gpt2"),
                                           tiny_folder("qwen2"), tiny_folder("qwen3")};
  return folders;
}

// The first byte picks a folder and a precision, the second a file, and the rest replaces that
// file. Of safetensors it replaces only the header, since other weights would reach no other code.
Folder changed_folder(std::string_view input) {
  Folder folder = tiny_folders()[static_cast<uint8_t>(input[0]) % tiny_folders().size()];
  const auto place = static_cast<ptrdiff_t>(static_cast<uint8_t>(input[1]) % folder.size());
  auto& [name, content] = *std::next(folder.begin(), place);
  input.remove_prefix(2);
  if (!name.ends_with(".safetensors") || !input.starts_with('{')) {
    content = input;
    return folder;
  }
  const uint64_t length = input.size();
  content.replace(sizeof length, header_of(content).size(), input);
  std::memcpy(content.data(), &length, sizeof length);
  return folder;
}

// Empty if the folder is refused.
std::vector<double> logits_of(const Folder& folder, Precision precision, size_t piece) try {
  Engine engine(load_folder(folder, precision, piece));
  const Trace step = engine.step(u"ab 12’\r\n<think>", {.mode = "top-p"}, 1).trace;
  if (!(step.last().probabilities.at(step.draw.id) > 0)) std::abort();
  engine.logits(u"");
  if (engine.has_chat()) engine.logits(engine.chat(u" ab").tokens);
  return step.logits;
} catch (const InputError&) {
  return {};
}

void write_seeds(const std::string& corpus) {
  for (size_t model = 0; model < tiny_folders().size(); ++model) {
    const std::string prefix = corpus + "/seed-" + std::to_string(model) + "-";
    char place = 0;
    for (const auto& [name, content] : tiny_folders()[model]) {
      std::ofstream(prefix + name, std::ios::binary)
          << static_cast<char>(model) << place++
          << (name.ends_with(".safetensors") ? header_of(content) : content);
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  if (*count > 1 && std::filesystem::is_directory((*arguments)[1])) write_seeds((*arguments)[1]);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 2) return -1;
  const Folder folder = changed_folder({reinterpret_cast<const char*>(data), size});
  const Precision precision = data[0] / 4 % 2 == 0 ? Precision::kPublished : Precision::k8Bit;
  if (logits_of(folder, precision, SIZE_MAX) != logits_of(folder, precision, 7 + size % 997))
    std::abort();
  return 0;
}
