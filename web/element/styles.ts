import base from "text:./styles/base.css";
import firstScreen from "text:./styles/first-screen.css";
import panels from "text:./styles/panels.css";
import { unsafeCSS } from "lit";

// Lit adopts these as stylesheets, which a strict Content-Security-Policy allows.
export const styles = [base, firstScreen, panels].map((sheet) => unsafeCSS(sheet));
