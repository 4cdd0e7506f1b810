/** The child process in which a `plugin.ts` runs. None of the plugin's code runs before it is asked to load. */
import { installHooks } from "./loading/loader";
import type { HostSetup } from "./protocol";
import { serve } from "./serve";

const setup = JSON.parse(process.argv.pop() ?? "") as HostSetup;
installHooks(setup);
serve(setup.path);
