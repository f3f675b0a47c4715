// What the course adds around the notebooks: notices at the bottom, and a bar at the top.

export const CONFIG = JSON.parse(document.getElementById("jupyter-config-data").textContent);

export function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const notices = add(document.body, "div", { className: "gomoku-notices", role: "status" });

/** Show a notice with buttons, given as { label: action }. Any button closes it. */
export function notify(content, buttons = {}) {
  const notice = add(notices, "div");
  add(notice, "span").append(content);
  for (const [textContent, action] of Object.entries(buttons)) {
    add(notice, "button", { textContent, onclick: () => (notice.remove(), action?.()) });
  }
  return notice;
}

/** Like notify, but each notice replaces the one before. With no content, it only removes that. */
export function noticeSlot() {
  let notice;
  return (content, buttons) => {
    notice?.remove();
    notice = content ? notify(content, buttons) : null;
    return notice;
  };
}

export function topBar() {
  const panel = document.getElementById("jp-top-panel") ?? document.getElementById("top-panel"); // Lab, Notebook 7
  return panel.querySelector(".gomoku-bar") ?? add(panel, "nav", { className: "gomoku-bar" });
}
