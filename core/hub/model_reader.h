#pragma once

#include "hub/folder_loader.h"
#include "model/loader.h"
#include "sampling/given.h"

namespace tokenstep {

std::string_view name_of(Precision precision);

// Reads a model of either kind. A GGUF file is only fed and finished, and has a name of its own.
class ModelReader {
 public:
  // An omitted precision is "published".
  ModelReader(bool is_folder, std::string_view name, const Given& precision);

  [[nodiscard]] std::optional<WantedFile> wanted() const;
  void feed(Bytes bytes);
  void end_file();
  void skip_file();
  Model finish();

 private:
  // It has one of the two.
  std::unique_ptr<ModelLoader> file_;
  std::unique_ptr<hub::FolderLoader> folder_;
};

}  // namespace tokenstep
