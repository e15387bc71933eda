/** The page's own session and witness for tests/support/witnesses.py: a JSON line in, one out. */

import { createInterface } from "node:readline";
import { Session } from "../../../bridge/web/session.js";
import { Shelf } from "../../../bridge/web/witness/shelf.js";
import { Witness } from "../../../bridge/web/witness/witness.js";
import { memoryStorage } from "./memory-storage.js";

const storages = new Map();
const tabs = new Map();
let sent = [];

const actions = {
  load({ tab, device, token }) {
    if (!storages.has(device)) storages.set(device, memoryStorage());
    const page = {};
    const transport = {
      open: (listener) => Object.assign(page, { listener }),
      send: (message) => sent.push(message),
      close() {},
    };
    const session = new Session(transport, { token });
    page.witness = new Witness(session, new Shelf(() => storages.get(device)));
    session.connect();
    tabs.set(tab, page);
  },
  opened: ({ tab }) => tabs.get(tab).listener.opened(),
  received: ({ tab, message }) => tabs.get(tab).listener.received(message),
  state({ tab }) {
    const { watch } = tabs.get(tab).witness;
    watch.refresh();
    return { receipt: watch.receipt, elsewhere: watch.elsewhere(), lines: watch.ledger.lines };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  sent = [];
  const result = actions[request.action](request);
  console.log(JSON.stringify({ sent, result }));
}
