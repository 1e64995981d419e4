#pragma once

#include <deque>

#include "hub/checkpoint.h"

namespace tokenstep {

struct WantedFile {
  std::string file;
  bool is_required;
  bool is_hashed;  // Whether it is part of the model's hash.
};

namespace hub {

// Builds a model from the files that Transformers saves. It does no I/O, but says which file it
// wants next. The small ones come first, so that most refusals come before any weights. It is of no
// further use once it has thrown InputError.
class FolderLoader {
 public:
  FolderLoader(std::string_view name, Precision precision);
  // The streams point into the model.
  FolderLoader(const FolderLoader&) = delete;
  FolderLoader& operator=(const FolderLoader&) = delete;

  // Nothing once only `finish` is left.
  [[nodiscard]] std::optional<WantedFile> wanted() const;
  void feed(Bytes bytes);
  void end_file();
  // For a wanted file that does not exist.
  void skip_file();
  Model finish();

 private:
  enum class Part : uint8_t {
    kConfig,
    kGeneration,
    kTokenizerSettings,
    kChatTemplate,
    kTokenizer,
    kWeights,
    kIndex,
    kShard
  };
  struct File {
    Part part;
    WantedFile wanted;
  };
  // The files that are held until the vocabulary has been read.
  struct Texts {
    JsonFile config{"config.json"};
    JsonFile generation{"generation_config.json"};
    JsonFile settings{"tokenizer_config.json"};
    JsonFile tokenizer{"tokenizer.json", 32};
    std::string chat_template;
  };

  [[nodiscard]] const File& current() const;
  [[nodiscard]] JsonFile* json_of(Part part);
  void check_start();
  void pass_on(Bytes bytes);
  void read_config();
  void read_vocabulary();
  void read_more_vocabulary();
  void read_index();
  void open_weights();

  Precision precision_;
  std::unique_ptr<Texts> texts_ = std::make_unique<Texts>();
  std::deque<File> files_;
  std::vector<uint8_t> start_;  // Of the present file, until there is enough to tell what it is.
  bool has_started_ = false;
  std::function<bool(Model&)> read_more_;
  std::unique_ptr<JsonFile> index_;
  Model model_;
  std::unique_ptr<Checkpoint> checkpoint_;
  std::unique_ptr<Safetensors> weights_;
};

}  // namespace hub
}  // namespace tokenstep
