/** @import { Field, Option, Prompt, View } from "./types.js" */

/** @type {WeakMap<Prompt, { lists: Option[][], whole: Prompt }>} */
const filled = new WeakMap();

/**
 * Returns the view with each field's options in full. A crowd's prompts come sharing long lists.
 * A prompt that has not changed stays the same object, so that its form is not drawn again.
 * @param {View} view
 * @returns {View}
 */
export function withOptionsInFull(view) {
  const shared = view.option_lists ?? {};
  if (Object.keys(shared).length === 0) return view;
  const prompts = Object.entries(view.prompts).map(([id, prompt]) => [id, inFull(prompt, shared)]);
  return { ...view, prompts: Object.fromEntries(prompts) };
}

/**
 * The prompt with each shared list of options written into its field.
 * @param {Prompt} prompt
 * @param {Record<string, Option[]>} shared
 */
function inFull(prompt, shared) {
  /** @param {Field} field */
  const listOf = ({ options_from }) => (options_from ? shared[options_from] : undefined);
  const lists = prompt.fields.map(listOf).filter((list) => list !== undefined);
  const known = filled.get(prompt);
  if (known?.lists.every((list, place) => list === lists[place])) return known.whole;
  const fields = prompt.fields.map((field) => {
    const list = listOf(field)?.filter(({ value }) => value !== field.without);
    if (!list) return field;
    const { options_from: _from, without: _without, options = [], ...rest } = field;
    return { ...rest, options: [...list, ...options] };
  });
  const whole = { ...prompt, fields };
  filled.set(prompt, { lists, whole });
  return whole;
}
