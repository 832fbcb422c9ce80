// Lets a test hurry or stop the time that animation frames report. The page knows nothing of it.
(() => {
  const request = window.requestAnimationFrame.bind(window);
  /** `step` is the milliseconds that each frame takes, or null for real time. */
  const clock = { step: null, ahead: 0, last: 0, real: 0, frames: 0 };
  window.requestAnimationFrame = (callback) =>
    request((real) => {
      if (real !== clock.real) {
        if (clock.step !== null) clock.ahead = clock.last + clock.step - real;
        Object.assign(clock, { real, last: real + clock.ahead, frames: clock.frames + 1 });
      }
      callback(clock.last);
    });
  Object.assign(window, { testClock: clock });
})();
