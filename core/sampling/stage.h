#pragma once

#include "base/error.h"
#include "sampling/distribution.h"
#include "sampling/history.h"
#include "sampling/parameter.h"
#include "sampling/token_labels.h"

// What every file in stages/ is written against.
namespace tokenstep {

// Something that a stage used or found. A vector is by id.
struct Fact {
  std::string_view name;
  std::variant<std::monostate, bool, double, std::string_view, std::vector<double>,
               std::span<const std::string_view>>
      value;
};
using Facts = std::vector<Fact>;

struct Outcome {
  Distribution left;
  double value = 0;  // The stage's one setting, if it has just one.
  Facts used;
};

// Where in a run a step is taken.
struct Context {
  size_t vocabulary = 0;
  uint64_t seed = 0;
  uint64_t position = 0;
  History history;
  std::span<const uint8_t> fits;         // By id, under a pattern: whether a match stays possible.
  const Tokenizer* tokenizer = nullptr;  // Null for logits that are not the model's own.
};

// The stages have left no token to draw.
class NothingLeft : public InputError {
 public:
  using InputError::InputError;
};

struct Stage;

// One stage's values, within their limits. One that was not given is off, or the mode's own.
class Inputs {
 public:
  Inputs(const Stage& stage, const Settings& settings, const Runtime& runtime);

  [[nodiscard]] const Stage& stage() const { return *stage_; }
  [[nodiscard]] const Runtime& runtime() const { return *runtime_; }
  [[nodiscard]] Family family() const { return runtime_->family; }
  [[nodiscard]] bool was_given(std::string_view key) const { return slot(key).was_given; }
  [[nodiscard]] double number(std::string_view key) const { return get<double>(key); }
  template <typename Type>
  [[nodiscard]] const Type& get(std::string_view key) const {
    return std::get<Type>(slot(key).value);
  }
  // The first parameter that calls for the stage to run, if any does.
  [[nodiscard]] const Parameter* switched_on_by() const;

  // For a stage's `adapt`.
  void replace(std::string_view key, Value value);
  [[nodiscard]] MessageValue runtime_name() const;
  void refuse_zero(std::string_view key) const;

 private:
  struct Slot {
    const Parameter* parameter;
    Value value;
    bool was_given;
  };

  [[nodiscard]] size_t place_of(std::string_view key) const;
  [[nodiscard]] const Slot& slot(std::string_view key) const { return slots_[place_of(key)]; }

  const Stage* stage_;
  const Runtime* runtime_;
  std::vector<Slot> slots_;
};

// Throws "<setting> does not exist under runtime ...".
[[noreturn]] void refuse_lacking(const MessageValue& setting, const Runtime& runtime);

// Throws InputError unless the id is within a vocabulary of this size.
void require_id(std::string_view setting, Token id, size_t vocabulary);

enum class Kind : uint8_t {
  kAdjustment,  // Moves single logits, and so can change the ranking. Every mode has it.
  kScale,       // Sharpens or flattens. Every mode but greedy has it.
  kFilter,      // Removes tokens. The mode of its name has it, and so has "combined".
  kShare,       // Shares the probability out among the survivors. Every mode has it.
};

// Only the stages between the first and the last can be reordered, or be missing from a runtime.
enum class Place : uint8_t { kFirst, kOrdered, kLast };

struct Stage {
  std::string_view name;
  std::string_view label;
  Kind kind;
  Place place = Place::kOrdered;
  bool is_optional = false;  // The page keeps it out of sight until it is added.
  bool is_random = false;    // It reads the seed.
  std::vector<Parameter> parameters;

  // Takes a ranked distribution, and leaves one that has at least one token.
  Outcome (*run)(Distribution, const Inputs&, const Context&);
  // The same to logits by id, for a stage that needs no ranking. False if it does this time.
  bool (*run_unranked)(std::span<double> logits, const Inputs&) = nullptr;
  // Refuses or changes values as the runtime does, and returns what a person should know of it.
  Notices (*adapt)(Inputs&) = nullptr;
  // Refuses values that the model's vocabulary cannot serve.
  void (*check)(const Inputs&, TokenLabels&) = nullptr;
  // How a runtime's version of it works, for `engine.runtimes`.
  Facts (*rules)(Family) = nullptr;
  // How many of the text's last tokens it must see one by one, given the totals of the rest.
  double (*lookback)(const Inputs&) = nullptr;

  // In its own mode a filter runs even if it is given nothing.
  [[nodiscard]] bool owns(std::string_view mode) const {
    return kind == Kind::kFilter && name == mode;
  }
  // The others shape a random draw, and a search makes none.
  [[nodiscard]] bool applies_to_beams() const {
    return kind == Kind::kAdjustment && name != "noise";
  }
};

// In Tokenstep's own order, from registry.cpp.
std::span<const Stage> all_stages();

}  // namespace tokenstep
