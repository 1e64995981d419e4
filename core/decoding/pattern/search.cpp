#include "decoding/pattern/search.h"

#include <algorithm>
#include <iterator>
#include <ranges>

#include "decoding/pattern/graph.h"
#include "text/utf8.h"

namespace tokenstep {
namespace {

Syntax backwards(Syntax part) {
  for (Syntax& inner : part.parts) inner = backwards(std::move(inner));
  std::ranges::reverse(part.parts);
  return part;
}

// The most characters of the text that end in a match. Unless `is_anchored`, it may start anywhere.
std::optional<size_t> furthest_match(Syntax syntax, std::u32string_view text, bool is_anchored) {
  const PatternGraph graph(std::move(syntax), {0, kLastCharacter});
  const PatternGraph::Nodes start = graph.start();
  PatternGraph::Nodes nodes = start;
  std::optional<size_t> furthest;
  for (size_t at = 0; !nodes.empty(); ++at) {
    if (PatternGraph::is_match(nodes)) furthest = at;
    if (at == text.size()) break;
    nodes = graph.after(nodes, text[at], text[at]);
    if (is_anchored) continue;
    PatternGraph::Nodes both;
    std::ranges::set_union(nodes, start, std::back_inserter(both));
    nodes = std::move(both);
  }
  return furthest;
}

// In characters. Read backwards, the match that ends furthest is the one that starts first.
std::optional<PatternMatch> find_branch(const Syntax& branch, std::u32string_view text) {
  const std::u32string reversed(text.rbegin(), text.rend());
  const std::optional<size_t> back = furthest_match(backwards(branch), reversed, branch.is_at_end);
  if (!back || (branch.is_at_start && *back != text.size())) return {};
  const size_t start = text.size() - *back;
  return PatternMatch{start, start + furthest_match(branch, text.substr(start), true).value_or(0)};
}

size_t in_units(std::u16string_view text, size_t characters) {
  size_t offset = 0;
  for (; characters > 0; --characters) next_character(text, offset);
  return offset;
}

}  // namespace

std::optional<PatternMatch> find_pattern(std::string_view pattern, std::u16string_view text) {
  const Syntax choice = parse_pattern(pattern);
  // The limit on a pattern's size is for all its branches together.
  const PatternGraph checked(choice, {0, kLastCharacter});
  const std::u32string characters = to_utf32(text);
  std::optional<PatternMatch> best;
  for (const Syntax& branch : choice.parts) {
    const std::optional<PatternMatch> found = find_branch(branch, characters);
    if (!found) continue;
    if (!best || std::pair(found->start, best->end) < std::pair(best->start, found->end))
      best = found;
  }
  if (!best) return {};
  return PatternMatch{in_units(text, best->start), in_units(text, best->end)};
}

}  // namespace tokenstep
