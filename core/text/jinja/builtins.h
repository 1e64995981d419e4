#pragma once

#include "text/jinja/value.h"

// Jinja's operators, filters, tests and functions, and Python's methods.
namespace tokenstep::jinja {

// left + right, left in right, and so on.
Value apply_operator(Heap& heap, Text sign, const Value& left, const Value& right);

// subject[key], and subject.key
Value member(Heap& heap, const Value& subject, const Value& key);

// subject[from:to:step], where any of the three may be undefined.
Value slice(Heap& heap, const Value& subject, std::span<const Value, 3> bounds);

// subject | name(arguments)
Value apply_filter(Heap& heap, Text name, const Value& subject, const Values& arguments);

// subject is name(arguments)
bool passes_test(Heap& heap, Text name, const Value& subject, const Values& arguments);

// subject.name(arguments)
Value call_method(Heap& heap, Text name, const Value& subject, const Values& arguments);

Value range(Heap& heap, const Values& arguments);

// Python's strftime, at the start of 1 January 2026. No result may depend on the clock.
Value fixed_date(Heap& heap, Text format);

}  // namespace tokenstep::jinja
