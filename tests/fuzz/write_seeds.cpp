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
  for (const TinyModel::Size& size : sizes) {
    std::ofstream file(arguments[1] + ("/seed-" + std::to_string(size.type)), std::ios::binary);
    std::ranges::copy(TinyModel(size).bytes(), std::ostreambuf_iterator(file));
  }
}
