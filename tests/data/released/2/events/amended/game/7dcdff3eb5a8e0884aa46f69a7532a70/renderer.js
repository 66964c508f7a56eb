/* global document */
// eslint-disable-next-line no-unused-vars
function renderer() {
  const element = document.createElement("p");
  return { element, draw: (frame) => (element.textContent = JSON.stringify(frame)) };
}
