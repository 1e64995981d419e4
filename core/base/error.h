#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace tokenstep {

// Bad input. The message is for the person who gave it, and the engine stays usable.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Spells a number as JavaScript does, since that is where it was typed.
std::string spell(double number);

// Throws "<argument> must be <allowed>; got <value>."
[[noreturn]] void refuse(std::string_view argument, std::string_view allowed, double value);

// Refuses the value unless it is valid.
void require(bool is_valid, std::string_view argument, std::string_view allowed, double value);

// Throws unless `value` is a whole number from `least` to `most`.
void require_whole(std::string_view argument, double value, double least, double most);

}  // namespace tokenstep
