#include "sampling/token_labels.h"

#include "base/error.h"
#include "sampling/given.h"
#include "text/utf8.h"

namespace tokenstep {
namespace {

Names legible_spellings(const Tokenizer& tokenizer) {
  Names texts(tokenizer.size());
  for (Token id = 0; id < texts.size(); ++id) texts[id] = legible(tokenizer.spelling(id));
  return texts;
}

}  // namespace

TokenLabels::TokenLabels(Names texts) : labels_(std::move(texts)), ids_(labels_.size()) {
  for (Token id = 0; id < labels_.size(); ++id) {
    std::string& label = labels_[id];
    while (label.empty() || !ids_.add(label, id)) label += "<#" + spell(id) + ">";
  }
}

TokenLabels::TokenLabels(const Tokenizer& tokenizer) : TokenLabels(legible_spellings(tokenizer)) {}

std::optional<Token> TokenLabels::id_of(std::string_view label) const { return ids_.find(label); }

Tokens TokenLabels::holding(std::string_view text) const {
  Tokens ids;
  for (Token id = 0; id < labels_.size(); ++id) {
    if (labels_[id].find(text) != std::string::npos) ids.push_back(id);
  }
  return ids;
}

void TokenLabels::require_held(std::string_view setting, const std::string& text) {
  if (held_.contains(text)) return;
  const auto holds = [&](const std::string& label) {
    return label.find(text) != std::string::npos;
  };
  if (std::ranges::none_of(labels_, holds)) refuse(setting, Message("heldByToken"), as_typed(text));
  held_.insert(text);
}

}  // namespace tokenstep
