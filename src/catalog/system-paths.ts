// Places that belong to the machine or to a user's account, on any platform.

/** Any user's home; `/~` stands for the one on another machine. */
export const ANY_HOME =
  /^(?:(?:\/mnt\/[a-z]|[a-z]:)?\/users\/[^/]+|(?:\/var)?\/home\/[^/]+|(?:\/private)?(?:\/var)?\/root|\/~)(?=\/|$)/i

/** Trees without which the machine does not work, and mounted drives. */
export const SYSTEM_TREE = new RegExp(
  [
    String.raw`^(?:/private)?/(?:bin|sbin|boot|dev|etc|home|lib(?:32|64|x32)?|media|mnt|nix|opt|private|proc|run|snap|srv|sys|usr|var)$`,
    String.raw`^/usr/(?:s?bin|lib(?:64|exec)?|local|share|include)$|^(?:/private)?/var/(?:lib|db)$`,
    String.raw`^/(?:applications|library|system(?:/library)?|users|volumes(?:/[^/]+)?)$|^/mnt/[a-z]$`,
    String.raw`^(?:[a-z]:|/mnt/[a-z])/(?:windows(?:/system32|/syswow64)?|program files(?: \(x86\))?|programdata|users)$`,
  ].join('|'),
  'i',
)

/** Files of the system itself. `/usr/local` and `/opt` are where users install things, and are not among them. */
export const SYSTEM_FILE =
  /^(?:\/private)?\/(?:etc|bin|sbin|boot|lib(?:32|64)?|proc|sys|system|library|usr\/(?!local\/|src\/)[^/]+|var\/spool\/cron)(?:\/|$)|^(?:[a-z]:|\/mnt\/[a-z])\/windows(?!\/temp\/)(?:\/|$)/i

/** Below a home folder: what runs at each login or shell start. */
export const START_UP_FILE =
  /^(?:\.(?:bashrc|bash_(?:profile|login|logout|aliases)|profile|zshrc|zshenv|zprofile|zlogin|kshrc|t?cshrc|xprofile|xinitrc|pam_environment|gitconfig)$|\.config\/(?:fish|autostart|systemd|environment\.d|powershell)\/|\.config\/git\/config$|library\/launchagents\/|(?:onedrive\/)?documents\/(?:windows)?powershell\/[^/]*profile\.ps1$|appdata\/roaming\/microsoft\/windows\/start menu\/programs\/startup\/)/i

export const RAW_DEVICE =
  /^\/dev\/(?:(?:[shv]|xv)d[a-z]|nvme\d|mmcblk\d|r?disk\d|md\d|dm-\d|loop\d|nbd\d|mtd|a?da\d|(?:mapper|disk|md|zvol|vg[^/]*)\/|k?mem$|port$|root$)|^\/\/[.?]\/(?:physicaldrive\d|[a-z]:$|volume\{)/i

/** Below `.git`: what holds the history and the staged work. */
export const GIT_HISTORY = /^(?:$|(?:objects|refs|logs|modules|worktrees|lfs|reftable)(?:\/|$)|(?:head|index|packed-refs)$)/i
