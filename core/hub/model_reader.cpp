#include "hub/model_reader.h"

namespace tokenstep {
namespace {

Precision read_precision(const Given& given) {
  if (given.type == Given::Type::kOmitted) return Precision::kPublished;
  const std::string name = given.as_name("precision");
  for (const Precision precision : {Precision::kPublished, Precision::k8Bit}) {
    if (name == name_of(precision)) return precision;
  }
  refuse("precision",
         Message("eitherOf", as_typed(name_of(Precision::kPublished)),
                 as_typed(name_of(Precision::k8Bit))),
         given.described());
}

}  // namespace

std::string_view name_of(Precision precision) {
  return precision == Precision::k8Bit ? "8-bit" : "published";
}

ModelReader::ModelReader(bool is_folder, std::string_view name, const Given& precision) {
  if (is_folder) {
    folder_ = std::make_unique<hub::FolderLoader>(name, read_precision(precision));
  } else {
    file_ = std::make_unique<ModelLoader>(read_precision(precision));
  }
}

std::optional<WantedFile> ModelReader::wanted() const {
  return folder_ ? folder_->wanted() : std::nullopt;
}

void ModelReader::feed(Bytes bytes) { folder_ ? folder_->feed(bytes) : file_->feed(bytes); }

void ModelReader::end_file() {
  if (folder_) folder_->end_file();
}

void ModelReader::skip_file() {
  if (folder_) folder_->skip_file();
}

Model ModelReader::finish() { return folder_ ? folder_->finish() : file_->finish(); }

}  // namespace tokenstep
