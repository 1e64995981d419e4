#pragma once

#include <emscripten/bind.h>

#include <memory>

#include "convert.h"

// What the files of exports share. One instance of the module holds one model, or one training.
namespace tokenstep::bindings {

inline std::unique_ptr<Engine>& loaded() {
  static std::unique_ptr<Engine> engine;
  return engine;
}

inline Engine& engine() {
  if (!loaded()) throw std::logic_error("No model is loaded.");
  return *loaded();
}

val describe();

// What a draft's own instance refused.
struct DraftError {
  val error;
};

// An exception that unwinds into JavaScript leaks the C++ stack, so errors are returned instead,
// and web/engine throws them.
template <auto kFunction, typename... Arguments>
val returning_errors(Arguments... arguments) {
  try {
    return kFunction(arguments...);
  } catch (const InputError& error) {
    return from_error(error.message());
  } catch (const DraftError& thrown) {
    return thrown.error;
  } catch (const std::bad_alloc&) {
    return from_error(Message("noMemory"));
  } catch (const std::exception& error) {
    return val::global("Error").new_(std::string(error.what()));
  }
}

template <auto kFunction, typename... Arguments>
void bind_with_signature(const char* name, val (* /*signature*/)(Arguments...)) {
  emscripten::function(name, &returning_errors<kFunction, Arguments...>);
}

template <auto kFunction>
void bind(const char* name) {
  bind_with_signature<kFunction>(name, kFunction);
}

}  // namespace tokenstep::bindings
