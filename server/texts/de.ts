import type { Texts } from "./en.ts";

/** German, model-translated. No native speaker has reviewed it. */
export const de: Texts = {
  "launcher.open": "Chat öffnen",
  "launcher.close": "Chat schließen",
  "chat.clarify": "Ich möchte Sie richtig verstehen. Können Sie Ihr Anliegen etwas genauer beschreiben?",
  "chat.clarifyRest": "Einen Teil Ihrer Nachricht habe ich nicht verstanden. Können Sie ihn etwas genauer beschreiben?",
  "chat.failed":
    "Leider konnte ich das nicht selbst abschließen. Ich gebe es mit all Ihren Angaben an unser Team weiter.",
  "chat.stopped": "Angehalten. Schreiben Sie einfach weiter, wenn Sie so weit sind.",
  "chat.left": "Der Chat wurde kundenseitig beendet.",
  "correction.claimed_refund": "Korrektur: Diese Erstattung wurde nicht vorgenommen.",
  "correction.claimed_change": "Korrektur: Diese Änderung an Ihrer Bestellung wurde nicht vorgenommen.",
  "correction.claimed_transfer": "Korrektur: Dieser Chat wurde noch nicht an unser Team weitergegeben.",
  "correction.awaits_confirm":
    "Zur Klarstellung: Das ist noch nicht erledigt. Es geschieht erst, wenn Sie es oben bestätigen.",
  "verification.gift":
    "Bei einem Geschenk hilft unser Team. Nennen Sie hier bitte die Bestellnummer oder den Namen des Absenders, falls bekannt.",
  "verification.lost_mailbox":
    "Unser Team kann Ihre Identität anders prüfen. Nennen Sie bitte Ihre Bestellnummer und eine Adresse, unter der wir Sie erreichen.",
  "suggest.track": "Bestellung {order} verfolgen",
  "suggest.cancel": "Bestellung {order} stornieren",
  "suggest.change_address": "Lieferadresse ändern",
  "suggest.refund": "Problem mit einem Artikel melden",
  "suggest.return": "Artikel zurücksenden",
  "suggest.exchange": "Artikel umtauschen",
  "code.wrong":
    "Der Code stimmt nicht oder ist abgelaufen. Prüfen Sie die neueste E-Mail oder fordern Sie einen neuen an.",
  "code.locked":
    "Für diese Adresse gab es zu viele Versuche. Versuchen Sie es später erneut oder wenden Sie sich an unser Team.",
  "code.different_customer":
    "Dieser Chat gehört zu einer anderen E-Mail-Adresse. Starten Sie für diese bitte einen neuen Chat.",
  "proposal.requoted":
    "Die Bestellung hat sich inzwischen geändert, daher habe ich noch nichts ausgeführt. Hier ist der aktuelle Stand.",
  "proposal.denied": "Ich habe es vorher noch einmal geprüft und kann es nicht ausführen. {explanation}",
  "proposal.impossible":
    "Die Bestellung hat sich geändert, daher ist das nicht mehr möglich. Ich habe nichts verändert.",
  "proposal.unreachable":
    "Das Bestellsystem war nicht erreichbar, daher hat sich noch nichts geändert. Ich gebe Ihre Anfrage an unser Team weiter.",

  "decision.refund": "Eine Erstattung ist möglich.",
  "decision.allowed": "Das kann ausgeführt werden, sobald Sie bestätigen.",
  "decision.returnFirst": "Die Erstattung ist möglich, sobald die Artikel zurückgesendet wurden.",
  "decision.review": "Unser Team muss diese Anfrage freigeben.",
  "decision.needsPhoto":
    "Ohne Foto muss unser Team das freigeben. Fügen Sie ein Foto des Artikels hinzu, dann prüfen wir erneut.",
  "decision.lateFault":
    "Die {days}-Tage-Frist nach der Zustellung ist abgelaufen, daher prüft unser Team den gemeldeten Mangel.",
  "decision.unclearOrder":
    "Einige Angaben zur Bestellung ließen sich nicht bestätigen, daher muss unser Team sie prüfen.",
  "decision.byStaff": "Unser Team muss das für Sie ausführen.",
  "decision.paidByHand": "Wegen der Zahlungsart muss unser Team die Erstattung veranlassen.",
  "decision.deniedByRule": "Unsere Richtlinie „{rule}“ lässt das nicht zu.",
  "decision.ownWording": "{explanation} (Richtlinie: {rule})",
  "decision.window": "Die {days}-Tage-Frist nach der Zustellung ist für diese Bestellung abgelaufen.",
  "decision.declined": "Wir können Ihre Anfrage nicht genehmigen. {explanation}",
  "decision.pleaseVerify":
    "Unser Team bittet Sie, Ihre E-Mail-Adresse zu bestätigen, damit es bei Ihrer Bestellung helfen kann.",
  "decision.actionOff": "Das bieten wir im Chat nicht an.",

  "guided.intro":
    "Dies ist ein automatisches Menü. Wählen Sie eine Option. Unser Team können Sie jederzeit hinzuziehen.",
  "guided.menu": "Was möchten Sie tun?",
  "guided.anythingElse": "Gibt es noch etwas?",
  "guided.notUnderstood": "Das hat dieses Menü leider nicht verstanden.",
  "guided.staleAnswer": "Diese Option ist nicht mehr verfügbar.",
  "guided.failed": "Das hat gerade nicht geklappt. Versuchen Sie es erneut oder sprechen Sie mit unserem Team.",
  "guided.sourceDown":
    "Unser Bestellsystem antwortet gerade nicht. Versuchen Sie es erneut oder sprechen Sie mit unserem Team.",
  "guided.option.track": "Bestellung verfolgen",
  "guided.option.refund": "Erstattung anfordern",
  "guided.option.return": "Artikel zurücksenden",
  "guided.option.exchange": "Artikel umtauschen",
  "guided.option.cancel": "Bestellung stornieren",
  "guided.option.change_address": "Adresse ändern",
  "guided.option.question": "Frage stellen",
  "guided.option.person": "Mit einem Menschen sprechen",
  "guided.option.menu": "Zurück zum Menü",
  "guided.option.retry": "Erneut versuchen",
  "guided.verify":
    "Bitte bestätigen Sie zum Schutz Ihrer Bestellungen Ihre E-Mail-Adresse im Formular. Wir senden Ihnen einen Code.",
  "guided.order.ask": "Um welche Bestellung geht es? Wählen Sie eine aus oder geben Sie die Nummer ein.",
  "guided.order.label": "#{order} · {items}",
  "guided.order.moreItems": "{item} und {count} mehr",
  "guided.order.notFound": "Unter Ihrer E-Mail-Adresse gibt es keine Bestellung mit dieser Nummer.",
  "guided.order.ambiguous": "Mehrere Ihrer Bestellungen haben diese Nummer.",
  "guided.order.none":
    "Unter {email} gibt es keine Bestellungen. Falls Sie eine andere Adresse verwendet haben, hilft unser Team.",
  "guided.order.partial": "Eines unserer Bestellsysteme antwortet nicht, daher können Bestellungen fehlen.",
  "guided.track.unpaid": "Bestellung #{order} ist noch nicht bezahlt.",
  "guided.track.paid": "Bestellung #{order} ist bestätigt und noch nicht versandt.",
  "guided.track.processing": "Bestellung #{order} wird vorbereitet.",
  "guided.track.shipped": "Bestellung #{order} wurde versandt.",
  "guided.track.delivered": "Bestellung #{order} wurde zugestellt.",
  "guided.track.cancelled": "Bestellung #{order} wurde storniert.",
  "guided.track.returned": "Bestellung #{order} wurde zurückgesendet.",
  "guided.track.refunded": "Bestellung #{order} wurde erstattet.",
  "guided.track.unknown": "Der Status von Bestellung #{order} ließ sich nicht bestätigen. Unser Team kann ihn prüfen.",
  "guided.track.deliveredOn": "Bestellung #{order} wurde am {date} zugestellt.",
  "guided.track.expected": "Sie wird am {date} erwartet.",
  "guided.track.overdue": "Sie wurde am {date} erwartet. Unser Team kann der Verzögerung nachgehen.",
  "guided.edit.ask": "Was möchten Sie ändern? Bei allem anderen hilft unser Team.",
  "guided.impossible.cancel": "Stornieren ist nur nach der Zahlung und vor Beginn der Vorbereitung möglich.",
  "guided.impossible.change_address":
    "Die Adresse lässt sich nur nach der Zahlung und vor Beginn der Vorbereitung ändern.",
  "guided.impossible.return": "Artikel können erst nach dem Versand zurückgesendet werden.",
  "guided.impossible.digital":
    "Ein Download oder eine Dienstleistung lässt sich nicht zurücksenden. Sie können aber eine Erstattung anfragen.",
  "guided.impossible.exchange": "Ein Umtausch ist vor Beginn der Vorbereitung oder nach der Zustellung möglich.",
  "guided.cancel.instead": "Bestellung #{order} ist noch nicht versandt und kann einfach storniert werden.",
  "guided.address.ask": "Wohin soll Bestellung #{order} gehen? Bitte nutzen Sie das Formular.",
  "guided.address.incomplete": "Eine Adresse braucht Straße, Ort und Land.",
  "guided.variant.ask": "Was möchten Sie statt {item}?",
  "guided.variant.none": "Keine andere Variante von {item} ist vorrätig. Unser Team kann eine andere Lösung suchen.",
  "guided.product.found": "{name}:\n\n{variants}",
  "guided.product.inStock": "- {variant}, vorrätig",
  "guided.product.soldOut": "- {variant}, ausverkauft",
  "guided.product.partial": "Ein Teil des Katalogs antwortet nicht, daher können Produkte fehlen.",
  "guided.items.ask": "Um welche Artikel aus Bestellung #{order} geht es?",
  "guided.items.only": "Es geht um {item} aus Bestellung #{order}.",
  "guided.items.none":
    "Bei Bestellung #{order} ist nichts mehr zu erstatten, zurückzusenden oder umzutauschen. Unser Team kann das noch einmal prüfen.",
  "guided.photo.ask":
    "Bitte fügen Sie ein Foto hinzu, das das Problem zeigt. Ohne Foto muss unser Team die Erstattung freigeben.",
  "guided.photo.skip": "Ohne Foto fortfahren",
  "guided.photo.received": "Danke für das Foto.",
  "guided.reason.ask": "Was ist der Grund?",
  "guided.reason.damaged": "Beschädigt oder defekt",
  "guided.reason.wrong_item": "Falscher Artikel",
  "guided.reason.not_received": "Nie angekommen",
  "guided.reason.changed_mind": "Anders überlegt",
  "guided.reason.other": "Anderer Grund",
  "guided.proposal.check": "Bitte prüfen Sie die Angaben und tippen Sie auf Bestätigen. Vorher passiert nichts.",
  "guided.proposal.useButton":
    "Eine getippte Antwort kann nichts bestätigen oder ablehnen. Bitte nutzen Sie die Schaltflächen auf der Karte.",
  "guided.proposal.declined": "Es wurde nichts geändert.",
  "guided.proposal.denied": "{explanation} Unser Team kann das noch einmal prüfen.",
  "guided.proposal.notPossible":
    "Das ist für Bestellung #{order} derzeit nicht möglich. Unser Team kann es sich ansehen.",
  "guided.proposal.personCanHelp": "Unser Team kann Ihnen dabei helfen.",
  "guided.refundStatus.none": "Für Bestellung #{order} ist keine Erstattung verzeichnet.",
  "guided.refundStatus.succeeded": "Für Bestellung #{order} wurden {amount} erstattet.",
  "guided.refundStatus.pending": "Eine Erstattung von {amount} für Bestellung #{order} wird bearbeitet.",
  "guided.refundStatus.unknown": "Eine Erstattung von {amount} für Bestellung #{order} ist noch nicht bestätigt.",
  "guided.refundStatus.failed": "Eine Erstattung von {amount} für Bestellung #{order} ist fehlgeschlagen.",
  "guided.refundStatus.unclear":
    "Die Erstattungen zu Bestellung #{order} ließen sich nicht bestätigen. Unser Team kann sie prüfen.",
  "guided.question.ask": "Geben Sie Ihre Frage ein. Dieses Menü durchsucht dann unsere Hilfeartikel.",
  "guided.question.found": "Aus unserem Hilfeartikel „{title}“:\n\n{excerpt}",
  "guided.question.noMatch":
    "Kein Hilfeartikel passt dazu. Versuchen Sie andere Wörter oder sprechen Sie mit unserem Team.",

  "missed.subject": "Neues aus Ihrem Chat mit {shop}",
  "missed.intro": "Das haben Sie in Ihrem Chat mit {shop} verpasst.",
  "missed.unproven":
    "Es gibt Neues in einem Chat mit {shop}, in dem diese Adresse angegeben wurde. Falls Sie das nicht waren, ignorieren Sie diese E-Mail.",
  "missed.link": "Öffnen Sie diesen Link, um den Chat zu lesen und zu antworten. Wir fragen nach einem Code.",
  "missed.repliesLink": "Öffnen Sie diesen Link, um die Antworten unseres Teams zu lesen. Wir fragen nach einem Code.",
  "missed.noLink":
    "Öffnen Sie den Chat auf unserer Website im selben Browser wie zuvor, um ihn zu lesen und zu antworten.",
  "missed.succeeded": "{what}, Bestellung #{order}: bestätigt.",
  "missed.pending": "{what}, Bestellung #{order}: in Bearbeitung.",
  "missed.failed": "{what}, Bestellung #{order}: fehlgeschlagen.",
  "missed.kind.refund": "Erstattung",
  "missed.kind.cancel": "Stornierung",
  "missed.kind.return": "Rücksendung",
  "missed.kind.exchange": "Umtausch",
  "missed.kind.replace": "Ersatzlieferung",
  "missed.kind.change_address": "Adressänderung",
  "link.title": "Zurück zu Ihrem Chat",
  "link.intro": "Zum Schutz Ihres Chats senden wir einen Code an die Adresse, die diesen Link erhalten hat.",
  "link.send": "Code senden",
  "link.code": "Geben Sie den sechsstelligen Code aus unserer E-Mail ein",
  "link.longCode": "Geben Sie den zwölfstelligen Code aus unserer E-Mail ein",
  "link.open": "Chat öffnen",
  "link.resend": "Neuen Code senden",
  "link.dead": "Dieser Link gilt nicht mehr. Bitte beginnen Sie auf unserer Website einen neuen Chat.",
  "link.wrongCode": "Der Code ist falsch oder abgelaufen.",
  "link.later": "Das hat nicht geklappt. Bitte versuchen Sie es später erneut.",

  "mail.code.subject": "Ihr Bestätigungscode",
  "mail.code.intro": "Geben Sie diesen Code im Support-Chat ein, um Ihre Adresse zu bestätigen:",
  "mail.code.expiry": "Er gilt einmal, für {minutes} Minuten und nur in dem Chat, der ihn angefordert hat.",
  "mail.code.warning":
    "Falls Sie keinen Code angefordert haben, ignorieren Sie diese E-Mail. Geben Sie den Code nicht weiter.",

  "policy.starter.track": "Wo ist meine Bestellung?",
  "policy.starter.refund": "Ich möchte eine Erstattung",
  "policy.starter.returns": "Wie sind Ihre Rückgabebedingungen?",
  "policy.finalSale.name": "Vom Umtausch ausgeschlossen",
  "policy.finalSale.explanation":
    "Entsprechend gekennzeichnete Artikel können nicht erstattet, zurückgegeben oder umgetauscht werden.",

  "mail.return.subject": "So senden Sie Ihre Artikel aus Bestellung #{order} zurück",
  "mail.return.intro": "Ihre Rücksendung zu Bestellung #{order} wurde angelegt. Sie umfasst:",
  "mail.return.instructions":
    "Verpacken Sie die Artikel sicher und legen Sie Ihre Bestellnummer bei. Senden Sie sie an die Rücksendeadresse auf dem Paket oder Lieferschein und bewahren Sie den Einlieferungsbeleg auf. Falls Sie die Adresse nicht finden, fragen Sie uns im Support-Chat.",
  "mail.return.refund": "Sobald die Artikel eintreffen, erstatten wir {amount} auf Ihr Zahlungsmittel.",
  "mail.returnRefunded.subject": "Ihre Erstattung zu Bestellung #{order}",
  "mail.returnRefunded.body":
    "Ihre Rücksendung zu Bestellung #{order} ist eingetroffen, und {amount} wurden auf Ihr Zahlungsmittel erstattet.",
  "mail.returnCancelled.subject": "Ihre Rücksendung zu Bestellung #{order} wurde storniert",
  "mail.returnCancelled.body":
    "Ihre Rücksendung zu Bestellung #{order} wurde storniert, daher folgt daraus keine Erstattung. Falls Sie das nicht erwartet haben, fragen Sie uns im Support-Chat.",
  "mail.refundFailed.subject": "Ihre Erstattung zu Bestellung #{order} ist fehlgeschlagen",
  "mail.refundFailed.body":
    "Die Erstattung von {amount} zu Bestellung #{order} ist fehlgeschlagen. Unser Team ist informiert und kümmert sich darum. Sie müssen nicht erneut anfragen.",
  "mail.requestFailed.subject": "Ihre Anfrage zu Bestellung #{order} ist fehlgeschlagen",
  "mail.requestFailed.body":
    "Die gewünschte Änderung an Bestellung #{order} ist fehlgeschlagen. Unser Team ist informiert und kümmert sich darum. Sie müssen nicht erneut anfragen.",
  "request.staff_decide":
    "{what}, Bestellung #{order}: Ihre Anfrage liegt unserem Team vor, die Entscheidung steht noch aus.",
  "request.staff_retry": "{what}, Bestellung #{order}: Das hat nicht geklappt, unser Team kümmert sich darum.",
  "request.closed": "{what}, Bestellung #{order}: Diese Anfrage wurde geschlossen, ohne ausgeführt zu werden.",
  "request.subject": "Ihre Anfrage zur Bestellung #{order}",
  "request.unverified.handled":
    "Unser Team hat Ihre Anfrage bearbeitet. Die Einzelheiten gehen an die E-Mail-Adresse, mit der bestellt wurde.",
  "request.unverified.closed":
    "Unser Team hat Ihre Anfrage geschlossen. Sie können jederzeit wieder nach einer Person fragen.",
  "request.already": "Das wurde bereits bearbeitet, daher habe ich nichts weiter unternommen.",
  "request.reconsidered": "Mit Ihrem Foto muss das nicht mehr auf unser Team warten. Bitte bestätigen Sie es.",
  "request.addMore":
    "Um weitere Stücke desselben Artikels hinzuzufügen, beginnen Sie erneut und wählen Sie die Gesamtzahl.",
  "guided.refundStatus.requested": "Sie wurde am {date} beantragt.",
  "guided.returnStatus.open":
    "Zu Bestellung #{order} ist eine Rücksendung offen. Die Erstattung folgt, sobald die Artikel eintreffen.",
  "guided.returnStatus.received": "Ihre Rücksendung zu Bestellung #{order} ist eingetroffen und noch nicht erstattet.",
  "guided.returnStatus.refunded": "Ihre Rücksendung zu Bestellung #{order} ist eingetroffen und wurde erstattet.",
  "guided.returnStatus.cancelled": "Eine Rücksendung zu Bestellung #{order} wurde storniert.",
  "guided.returnStatus.failed": "Eine Rücksendung zu Bestellung #{order} konnte nicht angelegt werden.",
  "guided.returnStatus.unknown": "Eine Rücksendung zu Bestellung #{order} ist noch nicht bestätigt.",
  "guided.returnStatus.arrived": "Sie ist am {date} eingetroffen.",
};
