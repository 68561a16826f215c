/** A new element. Strings among the children become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function find<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${id}`);
  return element;
}

export const byId = (id: string) => find(id, HTMLElement);

/** Leaves unchanged text alone, which spares a layout and keeps what the viewer has selected. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function swatch(colour: string): HTMLElement {
  const element = make("i", "swatch");
  element.style.background = colour;
  return element;
}

/** A user's name for something, cut short where it does not fit and whole in its tooltip. */
export function label(text: string): HTMLElement {
  const element = make("span", "name", text);
  element.title = text;
  return element;
}
