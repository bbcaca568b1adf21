import type { Texts } from "./en.ts";

/** French, model-translated. No native speaker has reviewed it. */
export const fr: Texts = {
  "launcher.open": "Ouvrir la discussion",
  "launcher.close": "Fermer la discussion",
  "chat.clarify": "Je veux bien comprendre. Pouvez-vous m’en dire un peu plus sur votre demande ?",
  "chat.failed":
    "Désolé, je n’ai pas pu terminer. Je transmets votre demande à notre équipe, avec tout ce que vous m’avez dit.",
  "chat.stopped": "Arrêté. Écrivez-moi quand vous voulez.",
  "verification.gift":
    "Un conseiller peut vous aider pour un cadeau. Indiquez ici le numéro de commande ou le nom de l’expéditeur, si vous l’avez.",
  "verification.lost_mailbox":
    "Un conseiller peut vérifier votre identité autrement. Indiquez votre numéro de commande et une adresse où vous joindre.",
  "suggest.track": "Suivre la commande {order}",
  "suggest.cancel": "Annuler la commande {order}",
  "suggest.change_address": "Modifier l’adresse de livraison",
  "suggest.refund": "Signaler un problème avec un article",
  "suggest.return": "Retourner un article",
  "suggest.exchange": "Échanger un article",
  "code.wrong": "Ce code est incorrect ou a expiré. Vérifiez le dernier e-mail ou demandez un nouveau code.",
  "code.locked": "Trop de tentatives pour cette adresse. Réessayez plus tard ou demandez un conseiller.",
  "code.different_customer":
    "Cette discussion est liée à une autre adresse e-mail. Ouvrez-en une nouvelle pour utiliser celle-ci.",
  "proposal.requoted":
    "La commande a changé depuis mon calcul, je n’ai donc encore rien fait. Voici la proposition à jour.",
  "proposal.denied": "J’ai revérifié avant de continuer et je ne peux pas le faire. {explanation}",
  "proposal.impossible": "La commande a changé et ce n’est plus possible. Je n’ai rien modifié.",
  "proposal.unreachable":
    "Le système de commandes est injoignable, rien n’a donc encore changé. Je transmets votre demande à notre équipe.",

  "decision.refund": "Cette demande ouvre droit à un remboursement.",
  "decision.allowed": "Ce sera fait dès votre confirmation.",
  "decision.returnFirst": "Le remboursement sera possible après le retour des articles.",
  "decision.review": "Un membre de notre équipe doit approuver cette demande.",
  "decision.needsPhoto":
    "Sans photo, notre équipe doit approuver la demande. Ajoutez une photo de l’article et nous revérifierons.",
  "decision.lateFault":
    "Le délai de {days} jours après la livraison est dépassé : notre équipe examinera le défaut signalé.",
  "decision.unclearOrder":
    "Certains détails de la commande n’ont pas pu être confirmés : notre équipe doit la vérifier.",
  "decision.byStaff": "Un membre de notre équipe doit s’en charger pour vous.",
  "decision.paidByHand": "En raison du mode de paiement, notre équipe doit organiser le remboursement.",
  "decision.deniedByRule": "Notre règle « {rule} » ne le permet pas.",
  "decision.ownWording": "{explanation} (Règle : {rule})",
  "decision.window": "Le délai de {days} jours après la livraison de cette commande est dépassé.",
  "decision.actionOff": "Nous ne proposons pas cela par chat.",

  "guided.intro": "Ceci est un menu automatique. Choisissez une option et demandez un conseiller à tout moment.",
  "guided.menu": "Que souhaitez-vous faire ?",
  "guided.anythingElse": "Avez-vous besoin d’autre chose ?",
  "guided.notUnderstood": "Désolé, ce menu n’a pas compris.",
  "guided.staleAnswer": "Cette option n’est plus disponible.",
  "guided.failed": "Cela n’a pas fonctionné. Vous pouvez réessayer ou parler à un conseiller.",
  "guided.sourceDown": "Notre système de commandes ne répond pas. Vous pouvez réessayer ou parler à un conseiller.",
  "guided.option.track": "Suivre une commande",
  "guided.option.refund": "Obtenir un remboursement",
  "guided.option.return": "Retourner un article",
  "guided.option.exchange": "Échanger un article",
  "guided.option.cancel": "Annuler une commande",
  "guided.option.change_address": "Modifier l’adresse",
  "guided.option.question": "Poser une question",
  "guided.option.person": "Parler à un conseiller",
  "guided.option.menu": "Retour au menu",
  "guided.option.retry": "Réessayer",
  "guided.verify":
    "Pour protéger vos commandes, confirmez votre adresse e-mail dans le formulaire. Nous vous enverrons un code.",
  "guided.order.ask": "De quelle commande s’agit-il ? Choisissez-la ou saisissez son numéro.",
  "guided.order.label": "#{order} · {items}",
  "guided.order.moreItems": "{item} et {count} de plus",
  "guided.order.notFound": "Aucune commande ne porte ce numéro pour votre adresse e-mail.",
  "guided.order.ambiguous": "Plusieurs de vos commandes portent ce numéro.",
  "guided.order.none":
    "Aucune commande pour {email}. Si vous avez utilisé une autre adresse, un conseiller peut vous aider.",
  "guided.order.partial": "L’un de nos systèmes ne répond pas : des commandes peuvent manquer.",
  "guided.track.unpaid": "La commande #{order} est en attente de paiement.",
  "guided.track.paid": "La commande #{order} est confirmée et n’a pas encore été expédiée.",
  "guided.track.processing": "La commande #{order} est en préparation.",
  "guided.track.shipped": "La commande #{order} a été expédiée.",
  "guided.track.delivered": "La commande #{order} a été livrée.",
  "guided.track.cancelled": "La commande #{order} a été annulée.",
  "guided.track.returned": "La commande #{order} a été retournée.",
  "guided.track.refunded": "La commande #{order} a été remboursée.",
  "guided.track.unknown": "L’état de la commande #{order} n’a pas pu être confirmé. Un conseiller peut le vérifier.",
  "guided.track.deliveredOn": "La commande #{order} a été livrée le {date}.",
  "guided.track.expected": "Elle est attendue le {date}.",
  "guided.track.overdue": "Elle était attendue le {date}. Un conseiller peut examiner ce retard.",
  "guided.edit.ask": "Que souhaitez-vous modifier ? Pour le reste, un conseiller peut vous aider.",
  "guided.impossible.cancel": "Une commande ne peut être annulée qu’après le paiement et avant sa préparation.",
  "guided.impossible.change_address":
    "L’adresse ne peut être modifiée qu’après le paiement et avant la préparation de la commande.",
  "guided.impossible.return": "Les articles ne peuvent être retournés qu’après leur expédition.",
  "guided.impossible.exchange": "L’échange est possible avant la préparation de la commande ou après sa livraison.",
  "guided.cancel.instead": "La commande #{order} n’a pas encore été expédiée : il suffit de l’annuler.",
  "guided.address.ask": "Où livrer la commande #{order} ? Utilisez le formulaire.",
  "guided.address.incomplete": "L’adresse doit comporter une rue, une ville et un pays.",
  "guided.variant.ask": "Que souhaitez-vous à la place de {item} ?",
  "guided.variant.none":
    "Aucune autre version de {item} n’est en stock. Un conseiller peut chercher une autre solution.",
  "guided.product.found": "{name} :\n\n{variants}",
  "guided.product.inStock": "- {variant}, en stock",
  "guided.product.soldOut": "- {variant}, épuisé",
  "guided.product.partial": "Une partie du catalogue ne répond pas : des produits peuvent manquer.",
  "guided.items.ask": "Quels articles de la commande #{order} sont concernés ?",
  "guided.items.only": "Il s’agit de {item}, de la commande #{order}.",
  "guided.items.none":
    "Il ne reste rien à rembourser, retourner ou échanger sur la commande #{order}. Un conseiller peut revérifier.",
  "guided.photo.ask":
    "Ajoutez une photo qui montre le problème. Sans photo, notre équipe doit approuver le remboursement.",
  "guided.photo.skip": "Continuer sans photo",
  "guided.photo.received": "Merci pour la photo.",
  "guided.reason.ask": "Quel est le motif ?",
  "guided.reason.damaged": "Abîmé ou défectueux",
  "guided.reason.wrong_item": "Mauvais article",
  "guided.reason.not_received": "Jamais reçu",
  "guided.reason.changed_mind": "J’ai changé d’avis",
  "guided.reason.other": "Autre motif",
  "guided.proposal.check": "Vérifiez les détails, puis appuyez sur Confirmer. Rien ne sera fait avant.",
  "guided.proposal.useButton":
    "Un message ne peut ni confirmer ni refuser une demande. Utilisez les boutons de sa fiche.",
  "guided.proposal.declined": "Rien n’a été modifié.",
  "guided.proposal.denied": "{explanation} Un conseiller peut revérifier.",
  "guided.proposal.notPossible":
    "Ce n’est pas possible en l’état pour la commande #{order}. Un conseiller peut l’examiner.",
  "guided.proposal.personCanHelp": "Un conseiller peut vous aider.",
  "guided.refundStatus.none": "Aucun remboursement n’est enregistré pour la commande #{order}.",
  "guided.refundStatus.succeeded": "Un remboursement de {amount} a été émis pour la commande #{order}.",
  "guided.refundStatus.pending": "Un remboursement de {amount} est en cours pour la commande #{order}.",
  "guided.refundStatus.unknown": "Un remboursement de {amount} pour la commande #{order} n’est pas encore confirmé.",
  "guided.refundStatus.failed": "Un remboursement de {amount} pour la commande #{order} a échoué.",
  "guided.refundStatus.unclear":
    "Les remboursements de la commande #{order} n’ont pas pu être confirmés. Un conseiller peut les vérifier.",
  "guided.question.ask": "Saisissez votre question : ce menu cherchera dans nos articles d’aide.",
  "guided.question.found": "Extrait de notre article d’aide « {title} » :\n\n{excerpt}",
  "guided.question.noMatch": "Aucun article d’aide ne correspond. Essayez d’autres mots ou parlez à un conseiller.",

  "mail.code.subject": "Votre code de vérification",
  "mail.code.intro": "Saisissez ce code dans le chat d’assistance pour confirmer que cette adresse est la vôtre :",
  "mail.code.expiry":
    "Il est valable une seule fois, pendant {minutes} minutes, et uniquement dans la discussion qui l’a demandé.",
  "mail.code.warning": "Si vous n’avez pas demandé de code, ignorez cet e-mail. Ne le communiquez à personne.",

  "policy.starter.track": "Où est ma commande ?",
  "policy.starter.refund": "Je souhaite un remboursement",
  "policy.starter.returns": "Quelle est votre politique de retour ?",
  "policy.finalSale.name": "Vente définitive",
  "policy.finalSale.explanation": "Les articles en vente définitive ne sont ni remboursés, ni repris, ni échangés.",

  "mail.return.subject": "Comment retourner les articles de la commande #{order}",
  "mail.return.intro": "Votre retour pour la commande #{order} est ouvert. Il comprend :",
  "mail.return.instructions":
    "Emballez soigneusement les articles et joignez votre numéro de commande. Envoyez-les à l’adresse de retour figurant sur le colis ou le bon de livraison, et gardez la preuve d’envoi. Si vous ne trouvez pas l’adresse, demandez-la dans le chat d’assistance.",
  "mail.return.refund": "À réception des articles, nous rembourserons {amount} sur votre moyen de paiement.",
  "mail.returnRefunded.subject": "Votre remboursement pour la commande #{order}",
  "mail.returnRefunded.body":
    "Votre retour pour la commande #{order} est arrivé, et un remboursement de {amount} a été émis sur votre moyen de paiement.",
  "mail.returnCancelled.subject": "Votre retour pour la commande #{order} a été annulé",
  "mail.returnCancelled.body":
    "Votre retour pour la commande #{order} a été annulé et ne donnera pas lieu à un remboursement. Si cela vous surprend, contactez-nous dans le chat d’assistance.",
  "mail.refundFailed.subject": "Votre remboursement pour la commande #{order} a échoué",
  "mail.refundFailed.body":
    "Le remboursement de {amount} pour la commande #{order} a échoué. Notre équipe est prévenue et s’en occupe. Inutile de refaire la demande.",
  "mail.requestFailed.subject": "Votre demande pour la commande #{order} a échoué",
  "mail.requestFailed.body":
    "La modification demandée sur la commande #{order} a échoué. Notre équipe est prévenue et s’en occupe. Inutile de refaire la demande.",
  "guided.refundStatus.requested": "La demande date du {date}.",
  "guided.returnStatus.open":
    "Un retour est ouvert pour la commande #{order}. Le remboursement suivra à réception des articles.",
  "guided.returnStatus.received": "Votre retour pour la commande #{order} est arrivé et n’a pas encore été remboursé.",
  "guided.returnStatus.refunded": "Votre retour pour la commande #{order} est arrivé et a été remboursé.",
  "guided.returnStatus.cancelled": "Un retour pour la commande #{order} a été annulé.",
  "guided.returnStatus.failed": "Un retour pour la commande #{order} n’a pas pu être ouvert.",
  "guided.returnStatus.unknown": "Un retour pour la commande #{order} n’est pas encore confirmé.",
  "guided.returnStatus.arrived": "Il est arrivé le {date}.",
};
