#include "convert.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <cstring>

namespace tokenstep::bindings {
namespace {

TokenList to_token_list(const nb::tuple& items) {
  TokenList list;
  for (const nb::handle item : items) {
    if (nb::isinstance<nb::str>(item)) {
      list.texts.push_back(nb::cast<std::string>(item));
    } else {
      list.ids.push_back(nb::cast<Token>(item));
    }
  }
  return list;
}

Value to_value(nb::handle value) {
  if (nb::isinstance<nb::float_>(value)) return nb::cast<double>(value);
  if (nb::isinstance<nb::str>(value)) return nb::cast<std::string>(value);
  if (nb::isinstance<nb::list>(value)) return nb::cast<Names>(value);
  if (nb::isinstance<nb::tuple>(value)) return to_token_list(nb::borrow<nb::tuple>(value));
  LogitBias bias;
  for (const auto& [id, amount] : nb::cast<nb::dict>(value))
    bias[nb::cast<Token>(id)] = nb::cast<double>(amount);
  return bias;
}

struct FromFact {
  nb::object operator()(std::monostate /*none*/) const { return nb::none(); }
  nb::object operator()(bool truth) const { return nb::bool_(truth); }
  nb::object operator()(double number) const { return nb::float_(number); }
  nb::object operator()(std::string_view text) const { return text_of(text); }
  nb::object operator()(const std::vector<double>& by_id) const { return array_of(by_id); }
  nb::object operator()(std::span<const std::string_view> texts) const {
    return list_of(texts, text_of);
  }
};

void set_snapshot(nb::dict& fields, Snapshot snapshot) {
  fields["probabilities"] = array_of(std::move(snapshot.probabilities));
  fields["kept_count"] = snapshot.kept_count;
  fields["entropy"] = snapshot.entropy_bits;
}

nb::dict from_stage(StageTrace each) {
  nb::dict used;
  for (const auto& [name, value] : each.used) used[text_of(name)] = std::visit(FromFact{}, value);
  nb::dict fields;
  set_snapshot(fields, std::move(each.after));
  fields["name"] = each.stage->name;
  fields["value"] = each.value;
  fields["used"] = used;
  return fields;
}

nb::dict from_round(const Round& round) {
  nb::dict fields;
  fields["accepted"] = round.accepted;
  fields["passes"] = round.passes;
  fields["proposals"] = list_of(round.proposals, [](const Proposal& each) {
    return nb::make_tuple(each.token, each.q, each.p, each.u);
  });
  fields["own"] = nb::none();
  if (round.own) fields["own"] = nb::make_tuple(round.own->token, round.own->chance);
  return fields;
}

}  // namespace

std::u16string to_text(const nb::bytes& units) {
  std::u16string text(units.size() / sizeof(char16_t), u'\0');
  std::memcpy(text.data(), units.data(), text.size() * sizeof(char16_t));
  return text;
}

Prompt to_prompt(nb::handle prompt) {
  if (nb::isinstance<nb::bytes>(prompt)) return to_text(nb::borrow<nb::bytes>(prompt));
  return to_vector(nb::cast<Array<Token>>(prompt));
}

Settings to_settings(const std::string& mode, const nb::dict& params) {
  Settings settings{.mode = mode};
  for (const auto& [key, value] : params)
    settings.params[nb::cast<std::string>(key)] = to_value(value);
  return settings;
}

nb::str text_of(std::string_view utf8) {
  const nb::bytes bytes(utf8.data(), utf8.size());
  return nb::borrow<nb::str>(bytes.attr("decode")("utf-8", "replace"));
}

nb::dict from_plan(const Plan& plan) {
  nb::dict fields;
  fields["lookback"] = plan.lookback();
  fields["order"] = Engine::usual_order(plan);
  fields["full_order"] = plan.order;
  return fields;
}

nb::dict from_draw(const Draw& draw) {
  nb::dict fields;
  fields["id"] = draw.id;
  fields["low"] = draw.low;
  fields["high"] = draw.high;
  fields["margin"] = draw.margin;
  return fields;
}

nb::dict from_trace(Trace trace) {
  nb::dict fields = from_draw(trace.draw);
  set_snapshot(fields, trace.last());
  fields["u"] = trace.u;
  fields["position"] = trace.position;
  fields["logits"] = array_of(std::move(trace.logits));
  fields["model_probabilities"] = array_of(std::move(trace.model.probabilities));
  fields["model_entropy"] = trace.model.entropy_bits;
  fields["model_count"] = trace.model.kept_count;
  fields["order"] = array_of(std::move(trace.order));
  fields["removed_by"] = array_of(std::move(trace.removed_by));
  fields["cumulative"] = array_of(std::move(trace.cumulative));
  fields["cut_by"] = nb::none();
  if (trace.cut_by != nullptr) fields["cut_by"] = trace.cut_by->name;
  fields["stages_before_top_p"] = trace.stages_before_top_p;
  fields["notices"] = list_of(trace.notices, text_of);
  nb::list stages;
  for (StageTrace& each : trace.stages) stages.append(from_stage(std::move(each)));
  fields["stages"] = stages;
  return fields;
}

nb::dict from_encoding(const Encoding& encoding) {
  nb::dict fields;
  fields["ids"] = array_of(encoding.tokens);
  fields["offsets"] = array_of(encoding.all_offsets());
  fields["absorbs"] = encoding.absorbs;
  fields["notices"] = list_of(encoding.notices, text_of);
  return fields;
}

nb::dict from_generation(const Generation& generation) {
  nb::dict fields;
  fields["text"] = text_of(generation.text);
  fields["ids"] = array_of(generation.tokens);
  fields["stopped"] = name_of(generation.stopped);
  return fields;
}

nb::dict from_beam_search(const BeamSearch& search) {
  nb::dict fields;
  fields["nodes"] = list_of(search.nodes, [](const BeamNode& node) {
    return nb::make_tuple(node.token, node.parent, node.score, node.is_kept, node.log_probability);
  });
  fields["beams"] = list_of(search.beams, [](const Beam& beam) {
    nb::dict each = from_generation(beam.generation);
    each["score"] = beam.score;
    each["log_probability"] = beam.log_probability;
    each["node"] = beam.node;
    return each;
  });
  fields["notices"] = list_of(search.notices, text_of);
  return fields;
}

nb::dict from_speculation(const Speculation& speculation) {
  nb::dict fields;
  fields["generation"] = nb::none();
  if (speculation.generation) fields["generation"] = from_generation(*speculation.generation);
  fields["rounds"] = list_of(speculation.rounds, from_round);
  return fields;
}

}  // namespace tokenstep::bindings
