/** In the widget's em: the width inside its padding, and the height of the window. */
export interface Room {
  readonly width: number;
  readonly height: number;
}

/** Too narrow for the whole pipeline. The style sheets ask the same of their container. */
export const isNarrow = ({ width }: Room): boolean => width < 40;
