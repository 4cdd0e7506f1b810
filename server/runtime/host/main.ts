/** The child process in which a `plugin.ts` runs. */
import { serve } from "./serve";

serve();
