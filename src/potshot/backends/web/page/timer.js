// A worker that keeps time for a hidden tab. It is told whether the tab is hidden.

const STEP_MILLISECONDS = 100;
let timer = 0;

addEventListener("message", (event) => {
  clearInterval(timer);
  if (event.data) timer = self.setInterval(() => postMessage(null), STEP_MILLISECONDS);
});
