/** Draws a message as Foundry does: as HTML, and then with commands in its text carried out. */

import { raise } from "./hooks.js";

const COMMAND = /\[\[.*?]]|@\w+\[.*?]|https?:\/\/\S+/g;

export function renderMessage(message) {
  const element = document.createElement("li");
  element.className = "chat-message";
  element.dataset.messageId = message.id;
  element.innerHTML = message.content;
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    texts.currentNode.nodeValue = texts.currentNode.nodeValue.replace(COMMAND, "ENRICHED");
  }
  raise("renderChatMessageHTML", message, element, {});
  return element;
}
