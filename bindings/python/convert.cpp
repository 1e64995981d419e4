#include "convert.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <cstring>

namespace tokenstep::bindings {
namespace {

nb::object messages_module() { return nb::module_::import_("tokenstep._messages"); }

nb::object from_message(const Message& message);

struct FromValue {
  nb::object operator()(const std::string& text) const { return text_of(text); }
  nb::object operator()(double number) const { return nb::float_(number); }
  nb::object operator()(const std::shared_ptr<const Message>& inner) const {
    return from_message(*inner);
  }
};

nb::object from_message(const Message& message) {
  nb::dict values;
  for (const MessageValue& each : message.values)
    values[text_of(each.slot)] = std::visit(FromValue{}, each.data);
  return messages_module().attr("from_core")(message.code, values, message.field,
                                             text_of(message.text));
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

Given to_given(nb::handle value) {
  if (nb::isinstance<nb::float_>(value))
    return {.type = Given::Type::kNumber, .number = nb::cast<double>(value)};
  const auto parts = nb::cast<nb::tuple>(value);
  Given given{.type = static_cast<Given::Type>(nb::cast<int>(parts[0])),
              .cut_from = nb::cast<double>(parts[2])};
  if (given.type == Given::Type::kList || given.type == Given::Type::kTable) {
    for (const nb::handle item : nb::cast<nb::list>(parts[1]))
      given.items.push_back(to_given(item));
  } else {
    given.text = to_text(nb::cast<nb::bytes>(parts[1]));
  }
  return given;
}

nb::object from_error(const Message& message) {
  return messages_module().attr("error_of")(from_message(message));
}

nb::str text_of(std::string_view utf8) {
  const nb::bytes bytes(utf8.data(), utf8.size());
  return nb::borrow<nb::str>(bytes.attr("decode")("utf-8", "replace"));
}

void set_notices(nb::dict& fields, const Notices& notices) {
  fields["notices"] = list_of(notices, [](const Message& each) { return text_of(each.text); });
  fields["messages"] = list_of(notices, from_message);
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
  set_notices(fields, trace.notices);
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
  set_notices(fields, encoding.notices);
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
  set_notices(fields, search.notices);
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
