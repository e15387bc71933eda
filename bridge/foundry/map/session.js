import { alike } from "../../web/alike.js";
import { Session } from "../../web/session.js";
import { BattleMap, MEASURED_KEYS } from "./battle-map.js";

/** @import { Reply } from "../../web/forms/answer.js" */
/** @import { Command, Prompt } from "../../web/types.js" */

/** A session that adds the map's suggestions to answers that skip the form, as repeated ones do. */
export class MapSession extends Session {
  /**
   * @override
   * @param {Command} command
   * @param {string} [id]
   */
  act(command, id) {
    const { view } = this;
    if (command.type !== "answer" || !view) return super.act(command, id);
    const map = new BattleMap(view);
    const replies = /** @type {Reply[]} */ (command.replies).map((reply) => {
      const prompt =
        view.prompts[reply.prompt] ?? this.changeable.find((p) => p.id === reply.prompt);
      return prompt ? measured(reply, prompt, map) : reply;
    });
    return super.act({ ...command, replies }, id);
  }
}

/**
 * Returns a reply with the map's suggestions. One from a form has them already, or overrules them.
 * @param {Reply} reply
 * @param {Prompt} prompt
 * @param {BattleMap} map
 * @returns {Reply}
 */
function measured(reply, prompt, map) {
  if (reply.rows.length === 0) {
    const { declared = [{}] } = prompt;
    const rows = declared.map((row) => ({ ...row, ...map.suggest(prompt, row) }));
    return alike(rows, declared) ? reply : { ...reply, rows };
  }
  if (reply.rows !== prompt.previous) return reply;
  const rows = reply.rows.map((row) => {
    const lasting = Object.entries(row).filter(([key]) => !MEASURED_KEYS.includes(key));
    return { ...row, ...map.suggest(prompt, Object.fromEntries(lasting)) };
  });
  return { ...reply, rows };
}
