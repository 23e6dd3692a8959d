% The most credible consistent beliefs. A belief B is held or not; V is 1 for held and 0 for not.
% leans(B, V, W): the model gives W to V.        fixed(B, V): it was taught.
% clause(C, W, L): breaking C costs W at level L.  met_by(C, B, V): C holds if B has the value V.

{ held(B) } :- leans(B, _, _).
value(B, 1) :- held(B).
value(B, 0) :- leans(B, _, _), not held(B).

:- fixed(B, V), not value(B, V).

met(C) :- met_by(C, B, V), value(B, V).

:~ clause(C, W, L), not met(C). [W@L, clause, C]
:~ leans(B, V, W), not value(B, V). [W@0, belief, B]

#defined fixed/2. #defined clause/3. #defined met_by/3.
#show held/1.
