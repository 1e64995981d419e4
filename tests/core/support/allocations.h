#pragma once

#include <cstddef>

// How many times operator new has been called in this program.
size_t allocation_count();
