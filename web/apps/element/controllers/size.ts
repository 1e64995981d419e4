// Measures the room that the widget has, in its own em, and notes when it comes into sight.

import type { ReactiveController, ReactiveElement } from "lit";
import type { Room } from "../../../ui/layout/room.ts";

export class SizeController implements ReactiveController {
  /** Until the first measurement, that of the usual iframe. */
  room: Room = { width: 44, height: 41 };
  isFullScreen = false;
  hasBeenSeen = false;
  readonly #host: ReactiveElement;
  #ruler: Element | undefined;
  // In the next frame, since a render from inside the observer would resize what others observe.
  readonly #observer = new ResizeObserver(() => requestAnimationFrame(this.measure));
  readonly #lookout = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      this.#lookout.disconnect();
      this.hasBeenSeen = true;
      this.#host.requestUpdate();
    },
    { rootMargin: "50%" },
  );

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
    host.addEventListener("fullscreenchange", () => {
      this.isFullScreen = host.matches(":fullscreen");
      host.requestUpdate();
      this.measure();
    });
  }

  get isConnected(): boolean {
    return this.#host.isConnected;
  }

  hostConnected(): void {
    this.#lookout.observe(this.#host);
    addEventListener("resize", this.measure);
  }

  hostDisconnected(): void {
    removeEventListener("resize", this.measure);
    this.#lookout.disconnect();
    this.hasBeenSeen = false;
    // It leaves full screen with its page, and hears nothing of that.
    this.isFullScreen = false;
  }

  /** It must be as wide as the content and 1em tall, so that a change of font is noticed too. */
  readonly watch = (ruler: Element | undefined): void => {
    this.#observer.disconnect();
    this.#ruler = ruler;
    if (ruler) this.#observer.observe(ruler);
  };

  readonly measure = (): void => {
    if (!this.#ruler) return;
    // Unlike its box on the screen, these are not scaled with a slide.
    const { width, fontSize } = getComputedStyle(this.#ruler);
    const em = Number.parseFloat(fontSize);
    const room = { width: Number.parseFloat(width) / em, height: innerHeight / em };
    if (!(room.width > 0) || (room.width === this.room.width && room.height === this.room.height))
      return;
    this.room = room;
    this.#host.requestUpdate();
  };
}
