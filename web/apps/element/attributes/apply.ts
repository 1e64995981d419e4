// Applies attributes to a widget: all of them in turn as it starts, and then each as it changes.

import { inARow, type Message, messageOf } from "../../../strings/message.ts";
import { setControls } from "../../../workspace/actions/controls.ts";
import { attributeOf, FIELDS } from "../../../workspace/controls.ts";
import { asMessage } from "../notices/as-message.ts";
import { checkNames, type Target } from "./appliers.ts";
import { ATTRIBUTES, type Attribute, type Attributes, type Entry, entryOf } from "./table.ts";

type Widget = Target & { readonly author: { readonly attributes: Attributes }; update(): void };

export async function applyAttribute(widget: Widget, attribute: Attribute): Promise<void> {
  const { workspace, author } = widget;
  const [value, { takes, apply, keepIn }] = [author.attributes[attribute], entryOf(attribute)];
  try {
    await workspace.asAuthor(async () => {
      if (takes) checkNames(attribute, takes, value);
      await apply?.(widget, value);
    });
    if (keepIn) author.initialWork = keepIn(author.initialWork, workspace.work);
  } catch (error) {
    const problem = messageOf(error);
    // A value that has been replaced since needs no complaint.
    if (value === author.attributes[attribute])
      workspace.say({ ...problem, field: problem.field ?? attributeOf(attribute) }, true);
  }
  widget.update();
}

/** The plain view starts from the model's own chances, with no cut, unless its tag asks for one. */
function startingControls({ panels, author: { attributes } }: Widget): Attributes {
  const namesCut = FIELDS.some(
    ({ control, slider }) => slider && control !== "temperature" && control in attributes,
  );
  const isOpen = panels.wantsPlain && attributes.mode === undefined && !namesCut;
  return isOpen ? { mode: "temperature", temperature: "1" } : {};
}

/** The source comes first, since the others are checked against it. Lanes start from all of them. */
export async function applyAllAttributes(widget: Widget): Promise<void> {
  const { workspace, author } = widget;
  const problems: Message[] = [];
  const applyThoseOf = async (turn: Entry["turn"]): Promise<void> => {
    for (const attribute of ATTRIBUTES.filter((each) => entryOf(each).turn === turn)) {
      await applyAttribute(widget, attribute);
      if (workspace.message?.isProblem) problems.push(asMessage(workspace.message.words));
      workspace.message = undefined;
    }
  };
  await applyThoseOf("first");
  await applyThoseOf(undefined);
  // At once, since one may be valid only beside another.
  const controls = Object.entries({ ...startingControls(widget), ...author.attributes }).filter(
    ([name]) => entryOf(name as Attribute).turn === "controls",
  );
  workspace.asAuthor(() => setControls(workspace, Object.fromEntries(controls)));
  await applyThoseOf("last");
  author.initialWork = workspace.work;
  const [first, ...others] = problems;
  if (first) workspace.say(inARow(first, ...others), true);
}
