// The results of whole runs and searches.

#include "convert.h"

namespace tokenstep::bindings {
namespace {

val from_round(const Round& round) {
  val object = object_of({number("accepted", round.accepted), number("passes", round.passes)});
  object.set("proposals", array_of(round.proposals, [](const Proposal& each) {
               return object_of({number("id", each.token), number("q", each.q), number("p", each.p),
                                 number("u", each.u)});
             }));
  object.set("own", round.own ? object_of({number("id", round.own->token),
                                           number("chance", round.own->chance)})
                              : val::null());
  return object;
}

}  // namespace

val from_generation(const Generation& generation) {
  val object = val::object();
  object.set("text", bytes_of(generation.text));
  object.set("ids", typed_array(generation.tokens));
  return with_facts(object, {{"stopped", name_of(generation.stopped)}});
}

val from_ending(const std::optional<Ending>& ending) {
  if (!ending) return val::null();
  val object = object_of({{"stopped", name_of(ending->reason)}});
  object.set("stop", bytes_of(ending->stop));
  return object;
}

val from_slice(const std::optional<BeamSearch>& search) {
  if (!search) return val::null();
  val result = val::object();
  result.set("nodes", array_of(search->nodes, [](const BeamNode& node) {
               return object_of({number("parent", node.parent),
                                 number("id", node.token),
                                 number("score", node.score),
                                 number("logProbability", node.log_probability),
                                 {"kept", node.is_kept}});
             }));
  result.set("beams", array_of(search->beams, [](const Beam& beam) {
               return with_facts(
                   from_generation(beam.generation),
                   {number("score", beam.score), number("logProbability", beam.log_probability),
                    number("node", beam.node)});
             }));
  set_notices(result, search->notices);
  return result;
}

val from_slice(const RunsSoFar& progress) {
  if (!progress.runs) return val(progress.drawn);
  return array_of(*progress.runs, [](const ScoredGeneration& run) {
    return with_facts(from_generation(run.generation),
                      {{"logProbabilities", run.log_probabilities}});
  });
}

val from_slice(const Speculation& speculation) {
  val object = val::object();
  object.set("generation",
             speculation.generation ? from_generation(*speculation.generation) : val::null());
  object.set("rounds", array_of(speculation.rounds, from_round));
  return object;
}

}  // namespace tokenstep::bindings
