export { withGlobal } from "@sinonjs/fake-timers";
