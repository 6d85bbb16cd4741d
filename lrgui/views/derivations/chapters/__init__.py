"""The lines of every derivation. No Qt.

A symbol means one thing in all of them:

    x, y, m     a feature, a label, the number of points      w, b, z, p  weights (data's units), score, probability
    c, q, J     a point's log cost, its squared error, loss   P, L, ℓ     a label's chance, likelihood, its logarithm
    α, s, v     the rate, a step in w, one in all weights     X, S, H     the rows (1, x), diag(p(1 − p)), the Hessian
    t, d        a position along w, its distance from μ       F, f, μ, γ  the logistic distribution
    τ           the threshold                                 ŷ, β        the least-squares line and its coefficients
    η, a        the natural parameter and the normaliser      E, Λ        entropy and its Lagrangian
    j, k, K     classes; K is the last, and the reference     C           softmax's denominator
"""
