/** Where the host serves the gate's routes to its own page. */
export const ROUTE_PREFIX = '/api/dsh-perm-gate'
