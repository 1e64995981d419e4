#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>

#include "engine.h"

namespace tokenstep {

// Each file's content, by its name.
using Folder = std::map<std::string, std::string>;

inline Bytes as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

inline Folder tiny_folder(const std::string& name) {
  Folder folder;
  for (const auto& entry : std::filesystem::directory_iterator(TINY_FOLDERS + name)) {
    std::ifstream file(entry.path(), std::ios::binary);
    folder[entry.path().filename().string()].assign(std::istreambuf_iterator(file), {});
  }
  return folder;
}

// Of a sound safetensors file.
inline std::string header_of(std::string_view file) {
  return std::string(ByteReader(as_bytes(file)).read_string());
}

inline Model load_folder(const Folder& folder, Precision precision, size_t piece) {
  hub::FolderLoader loader("tiny", precision);
  while (const std::optional<WantedFile> wanted = loader.wanted()) {
    const auto found = folder.find(wanted->file);
    if (found == folder.end()) {
      loader.skip_file();
      continue;
    }
    for (std::string_view rest = found->second; !rest.empty();) {
      const std::string_view next = rest.substr(0, piece);
      loader.feed(as_bytes(next));
      rest.remove_prefix(next.size());
    }
    loader.end_file();
  }
  return loader.finish();
}

}  // namespace tokenstep
