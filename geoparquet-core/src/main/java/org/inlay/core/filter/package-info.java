/** Conditions on rows, and the one evaluator that prunes files, row groups and pages. */
@NullMarked
package org.inlay.core.filter;

import org.jspecify.annotations.NullMarked;
