// A message that is not an answer, such as a damaged link. It stays until it is dismissed or replaced,
// or the text changes.

import { find, onClick } from "./elements";

const notice = find("div", "notice");

export function notify(...content: (Node | string)[]): void {
  notice.hidden = content.length === 0;
  find("p", "notice-text").replaceChildren(...content);
}

onClick("dismiss", () => notify());
