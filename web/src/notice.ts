// A message that is not an answer, such as a damaged link. It stays until it is dismissed or replaced,
// or the text changes.

import { find } from "./elements";

export function notify(...content: (Node | string)[]): void {
  find("div", "notice").togglePopover(content.length > 0);
  find("p", "notice-text").replaceChildren(...content);
}
