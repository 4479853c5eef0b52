// Package plans checks that `capaks plan` tells the truth. It imports nothing of the product.
//
// Each sequence creates a cluster, takes some steps, and deletes the cluster. The sequences take turns at four kinds of
// cluster: on the simple network, on an AzureCluster, of the class aks, and adopted. A step goes like this:
//
//  1. It makes up to three random edits to the files: of the cluster, its pools, its network, its operations or its
//     class. Some edits are mistakes that must be refused, and later steps take those back.
//  2. It runs `capaks plan -o json` against the management cluster. If the previous files are in effect, it also plans
//     --from those.
//  3. It runs `kubectl apply`, once more for what was refused, and deletes what the files have dropped.
//  4. It waits until the objects are at rest and two of the manager's polls have brought no write. A later write counts
//     in the next step.
//  5. [Compare] holds each plan against Azure's request log, Azure's resources before and after, and the refusals.
//
// There are three kinds of difference:
//
//   - Unplanned: a PUT, DELETE or POST that no action accounts for, or that was planned to wait. Also a roll, a stop or
//     a change of size or version that its action does not mention, and a refusal by Kubernetes, a controller or Azure.
//   - Missing: a planned creation, update, roll, stop, start, deletion or refusal that did not happen. One that is planned
//     only for an edit that arrives early need not.
//   - Wrong: a planned value that was sent as another, or an exit code that does not fit.
//
// Each step has a new node image on offer, so a pool's image shows whether it was rolled. A new role assignment is
// matched by its scope, because its name follows from a principal that Azure has yet to choose.
//
// # Limits
//
//   - The plans meet no fault, no change in the portal, no schedule, abort, rollback or Hold, and no Windows or Spot
//     pool.
//   - A cluster's stop, and an edit of a class's pool template, are applied alone, because their order among other
//     edits is left to chance.
//   - Mode Observe is applied alone too. Once the files no longer show an adoption, nothing is planned --from them.
package plans
