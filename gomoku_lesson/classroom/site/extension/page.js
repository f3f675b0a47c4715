// What the site adds to the page. Its words come from building.py, in the site's language.

const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);

export const WORDS = config.gomokuWords;
export const FRONT_PAGE = new URL("..", new URL(config.baseUrl, location.href));

/** The key of a fact in localStorage that the front page knows too. */
export const keyOf = (fact) => `gomoku-lesson 1 ${FRONT_PAGE.pathname} ${fact}`;

export function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const notices = add(document.body, "div", { className: "gomoku-notices", role: "status" });

/** Show a notice with these buttons, and return its element. Any button closes it. */
export function notify(text, buttons = { [WORDS.close]() {} }) {
  const notice = add(notices, "div");
  add(notice, "span", { textContent: text });
  for (const [textContent, action] of Object.entries(buttons)) {
    add(notice, "button", { textContent, onclick: () => (notice.remove(), action()) });
  }
  return notice;
}
